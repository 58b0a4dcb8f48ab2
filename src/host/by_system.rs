//! A map from systems, in which a lookup reads one cell, and neighbours' cells are near each other.

use crate::pack::Entity;

/// A system's cell is given by the last bits of its slot. The table grows until no two share one,
/// so it is small for a few systems, and never twice as long as there are slots.
pub(super) struct BySystem<T> {
    cells: Vec<Option<(Entity, T)>>,
    len: usize,
}

impl<T> Default for BySystem<T> {
    fn default() -> Self {
        Self { cells: Vec::new(), len: 0 }
    }
}

impl<T> BySystem<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    /// How many cells it has, full or empty.
    pub fn size(&self) -> usize {
        self.cells.len()
    }

    #[inline(always)]
    fn index(&self, system: Entity) -> usize {
        system.slot() & self.cells.len().wrapping_sub(1)
    }

    #[inline(always)]
    pub fn get(&self, system: Entity) -> Option<&T> {
        let (key, value) = self.cells.get(self.index(system))?.as_ref()?;
        (key.bits() == system.bits()).then_some(value)
    }

    #[inline]
    pub fn remove(&mut self, system: Entity) -> Option<T> {
        let index = self.index(system);
        let (_, value) = self.cells.get_mut(index)?.take_if(|(key, _)| *key == system)?;
        self.len -= 1;
        Some(value)
    }

    /// It takes the place of any system that had the slot before.
    #[inline]
    pub fn insert(&mut self, system: Entity, value: T) {
        match self.cells.get(self.index(system)) {
            None => self.grow(1),
            Some(Some((other, _))) if other.slot() != system.slot() => {
                self.grow(2 << (other.slot() ^ system.slot()).trailing_zeros());
            }
            _ => {}
        }
        let index = self.index(system);
        self.len += usize::from(self.cells[index].replace((system, value)).is_none());
    }

    #[cold]
    fn grow(&mut self, size: usize) {
        let old = self.cells.len();
        self.cells.resize_with(size, || None);
        for from in 0..old {
            let to = self.cells[from].as_ref().map_or(from, |(system, _)| self.index(*system));
            self.cells.swap(from, to);
        }
    }

    /// It keeps its size only if it was using that well, so that clearing costs no more than filling did.
    pub fn clear(&mut self) {
        match self.len * 16 >= self.cells.len() {
            true => self.cells.fill_with(|| None),
            false => self.cells.clear(),
        }
        self.len = 0;
    }
}
