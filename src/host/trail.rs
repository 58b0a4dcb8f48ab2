//! Traces a write back to the systems in which it may change a filter's answers.

use smallvec::SmallVec;

use crate::{
    pack::{Entity, FieldId},
    world::{Sort, World},
};

/// A field that a filter reads, and the references and lists that lead from its holder to the member.
#[derive(Clone, PartialEq)]
pub(crate) struct Trail {
    pub field: FieldId,
    pub back: Box<[FieldId]>,
}

/// The systems that writes have touched, until tracing them costs more than starting afresh would.
pub(super) struct Touched {
    pub systems: SmallVec<[Entity; 8]>,
    steps_left: usize,
}

impl Touched {
    pub fn within(steps: usize) -> Self {
        Self { systems: SmallVec::new(), steps_left: steps }
    }

    /// The trail is followed as the world is now. If it led elsewhere before, then one of its own
    /// fields has changed, and that field's shorter trail finds the member.
    pub fn trace(&mut self, world: &World, trail: &Trail, seen: u64) -> Option<()> {
        let mut changed = world.changed_since(trail.field, seen)?;
        changed.try_for_each(|entity| self.follow(world, entity, &trail.back))
    }

    fn follow(&mut self, world: &World, entity: Entity, back: &[FieldId]) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        match *back {
            _ if !world.holds(entity) => {}
            [] => {
                let system = world.system_of(entity);
                self.systems.extend(system.filter(|system| self.systems.last() != Some(system)));
            }
            // A reference may be to any kind.
            [field, ..] if world.schema[field].kind != entity.kind() => {}
            [field, ref rest @ ..] => {
                let one = world.reference(entity, field);
                let is_list = world.sort(field) == Sort::List;
                let next = if is_list { world.list(entity, field) } else { one.as_slice() };
                return next.iter().try_for_each(|next| self.follow(world, *next, rest));
            }
        }
        Some(())
    }
}
