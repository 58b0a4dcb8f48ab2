//! Who was changed lately, so that a cache can forget just what a write has touched.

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

    /// Finds whom the changes since a version bear on, perhaps more than once each. It gives up
    /// after so many steps, or if the version is too old.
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
        let recent = &self.recent;
        if seen < recent.since.max(self.version.saturating_sub(recent.changes.len() as u64)) {
            return None;
        }
        for trail in trails {
            let mut version = self.version_of(trail.field);
            while version > seen {
                let entity;
                (entity, version) = recent.changes[recent.index(version)];
                self.follow(entity?, &trail.back, &mut steps, &mut found)?;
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
