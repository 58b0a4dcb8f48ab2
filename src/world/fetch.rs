//! Asks the processor for cells before they are read. Nothing here changes a result.
//!
//! A large world does not fit in the cache, and each search looks at another part of it. Read one
//! by one, its cells are waited for one by one. Asked for together, they arrive together.

use prefetch_index::prefetch_index;

use super::{Sort, World};
use crate::pack::{Entity, FieldId};

/// The bytes that arrive at once, and the most of those that are worth asking for of one list.
const LINE: usize = 64;
const MOST_LINES: usize = 16;

#[inline(always)]
fn fetch_cells<T>(column: &[T], entities: &[Entity]) {
    if !column.is_empty() {
        entities.iter().for_each(|entity| prefetch_index(column, entity.slot()));
    }
}

/// The processor itself sees that the rest of a long list is wanted.
#[inline(always)]
pub(crate) fn fetch_start<T>(items: &[T]) {
    let lines = (0..items.len()).step_by((LINE / size_of::<T>()).max(1));
    lines.take(MOST_LINES).for_each(|index| prefetch_index(items, index));
}

impl World {
    #[inline]
    pub fn fetch(&self, field: FieldId, entities: &[Entity]) {
        match self.sort(field) {
            Sort::List => fetch_cells(self.lists(field), entities),
            Sort::Other => fetch_cells(self.columns.values(field), entities),
            _ => fetch_cells(self.words(field), entities),
        }
    }

    /// Whether each of some entities of one kind is alive.
    #[inline]
    pub fn fetch_slots(&self, entities: &[Entity]) {
        if let Some(first) = entities.first() {
            fetch_cells(&self.table(first.kind()).slots, entities);
        }
    }

    /// What an order reads of its target.
    #[inline]
    pub fn fetch_target(&self, target: Entity) {
        let (kind, schema) = (target.kind(), &self.schema);
        self.fetch_slots(&[target]);
        if let Some(site) = &schema[kind].site {
            fetch_cells(self.words(site.system), &[target]);
        }
        if let Some(inbound) = schema[schema.order.target].reverse_on(kind) {
            fetch_cells(self.lists(inbound), &[target]);
        }
    }
}
