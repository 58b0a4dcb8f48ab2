//! Who was changed lately, so that a cache can forget just what a write has touched.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Sort, World};
use crate::pack::{Entity, FieldId};

/// One change is kept for so many entities. A cache that has missed more has had time to start afresh.
const ENTITIES_PER_CHANGE: usize = 16;
const FEWEST_CHANGES: usize = 256;

/// A field, and the references and lists that lead from its holder to those whom it concerns.
#[derive(Clone, PartialEq)]
pub(crate) struct Trail {
    pub field: FieldId,
    pub back: Box<[FieldId]>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Recent {
    /// By the last bits of each one's number: who was changed, and the field's change before that.
    changes: Vec<Option<(Entity, Edit)>>,
    count: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edit {
    /// The world's version after it.
    pub version: u64,
    /// Its place among those that were kept, from 1, or else 0.
    number: u64,
}

/// Whether a field has ever been traced. Only then are its changes kept, so that the many writes
/// that no cache cares about do not crowd them out.
#[derive(Debug, Default)]
pub(super) struct Watch(AtomicBool);

impl Clone for Watch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Recent {
    #[inline(always)]
    fn index(&self, number: u64) -> usize {
        number as usize & self.changes.len().wrapping_sub(1)
    }

    /// Gives a field's latest change, now that an entity has had one.
    #[inline(always)]
    pub fn note(&mut self, version: u64, entity: Entity, before: Edit, watch: &Watch) -> Edit {
        if !watch.0.load(Ordering::Relaxed) {
            return Edit { version, number: 0 };
        }
        self.count += 1;
        let index = self.index(self.count);
        self.changes.get_mut(index).into_iter().for_each(|cell| *cell = Some((entity, before)));
        Edit { version, number: self.count }
    }

    fn get(&self, Edit { number, .. }: Edit) -> Option<(Entity, Edit)> {
        let is_kept = number > self.count.saturating_sub(self.changes.len() as u64);
        is_kept.then(|| self.changes[self.index(number)])?
    }
}

impl World {
    /// Makes room for as many changes as suit the world's size. Until this is called, none is kept.
    pub fn keep_changes(&mut self) {
        let wanted = (self.entities / ENTITIES_PER_CHANGE).max(FEWEST_CHANGES).next_power_of_two();
        if self.recent.changes.len() < wanted {
            self.recent = Recent { changes: vec![None; wanted], count: self.recent.count };
        }
    }

    /// Finds whom the changes since a version bear on, perhaps more than once each. It gives up
    /// after so many steps, or if a change was not kept.
    ///
    /// A trail is followed as the world is now. If it led elsewhere before, then one of its own
    /// fields has changed, and that field must have a shorter trail.
    pub fn trace(
        &self,
        trails: &[Trail],
        seen: u64,
        mut steps: usize,
        mut found: impl FnMut(Entity),
    ) -> Option<()> {
        let layouts = trails.iter().map(|trail| self.layout(trail.field));
        layouts.clone().for_each(|layout| layout.watch.0.store(true, Ordering::Relaxed));
        for (trail, layout) in trails.iter().zip(layouts) {
            let mut change = layout.latest;
            while change.version > seen {
                let entity;
                (entity, change) = self.recent.get(change)?;
                self.follow(entity, &trail.back, &mut steps, &mut found)?;
            }
        }
        Some(())
    }

    fn follow(
        &self,
        entity: Entity,
        back: &[FieldId],
        steps: &mut usize,
        found: &mut impl FnMut(Entity),
    ) -> Option<()> {
        *steps = steps.checked_sub(1)?;
        match *back {
            _ if !self.holds(entity) => {}
            [] => found(entity),
            // A reference may be to any kind.
            [field, ..] if self.schema[field].kind != entity.kind() => {}
            [field, ref rest @ ..] => {
                let one = self.reference(entity, field);
                let next = if self.sort(field) == Sort::List {
                    self.list(entity, field)
                } else {
                    one.as_slice()
                };
                return next.iter().try_for_each(|next| self.follow(*next, rest, steps, found));
            }
        }
        Some(())
    }
}
