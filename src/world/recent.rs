//! Who was changed lately, so that a cache can forget just what a write has touched.

use super::World;
use crate::pack::{Entity, FieldId};

/// One change is kept for so many entities. A cache that has missed more has had time to start afresh.
const ENTITIES_PER_CHANGE: usize = 16;
const FEWEST_CHANGES: usize = 256;

#[derive(Clone, Debug, Default)]
pub(super) struct Recent {
    /// By the last bits of the version that each change made: the entity, and its field's version before.
    changes: Vec<(Option<Entity>, u64)>,
    /// The version after which they were kept.
    since: u64,
}

impl Recent {
    #[inline(always)]
    fn index(&self, version: u64) -> usize {
        version as usize & self.changes.len().wrapping_sub(1)
    }

    #[inline(always)]
    pub fn note(&mut self, version: u64, entity: Entity, before: u64) {
        let index = self.index(version);
        self.changes.get_mut(index).into_iter().for_each(|cell| *cell = (Some(entity), before));
    }
}

impl World {
    /// Makes room for as many changes as suit the world's size. Until this is called, none is kept.
    pub fn keep_changes(&mut self) {
        let wanted = (self.entities / ENTITIES_PER_CHANGE).max(FEWEST_CHANGES).next_power_of_two();
        if self.recent.changes.len() < wanted {
            self.recent = Recent { changes: vec![(None, 0); wanted], since: self.version };
        }
    }

    /// The entities whose field has changed since a version, the latest first, unless that is too long ago.
    pub fn changed_since(&self, field: FieldId, seen: u64) -> Option<impl Iterator<Item = Entity>> {
        let (recent, mut version) = (&self.recent, self.version_of(field));
        let oldest = recent.since.max(self.version.saturating_sub(recent.changes.len() as u64));
        (seen >= oldest).then_some(std::iter::from_fn(move || {
            let entity;
            (entity, version) = (version > seen).then(|| recent.changes[recent.index(version)])?;
            entity
        }))
    }
}
