//! Sets a queue aside while a rule tries to divert its entity, and brings it back.

use super::{Engine, Watcher};
use crate::pack::{Entity, QueueFields, Result, Step};

pub(super) struct SavedQueue {
    entity: Entity,
    fields: QueueFields,
    /// Each order, with the target that it gave up while it was out of the queue.
    orders: Vec<(Entity, Option<Entity>)>,
    diversion: (bool, i64),
    parks: bool,
}

impl<W: Watcher> Engine<'_, W> {
    /// Empties the queue. Unless they are to be parked, its orders let go of their targets, so
    /// that the rule's searches see those as free.
    pub(super) fn save_queue(&mut self, entity: Entity, rule: Entity) -> Result<SavedQueue> {
        let world = &mut self.host.world;
        let (fields, target) = (world.queue_fields(entity)?, world.schema.order.target);
        let parks = world.flag(rule, world.schema.rule.resume)
            && world.list(entity, fields.parked).is_empty();
        let mut orders = Vec::new();
        for index in (0..world.list(entity, fields.queue).len()).rev() {
            let order = world.take(entity, fields.queue, index);
            orders.push((order, world.reference(order, target)));
            if !parks {
                world.write(order, target, &().into());
            }
        }
        orders.reverse();
        self.host.signals.drop_saved_queue = false;
        let diversion =
            (world.flag(entity, fields.diverted), world.int(entity, fields.diverted_by));
        Ok(SavedQueue { entity, fields, orders, diversion, parks })
    }

    /// Restores, parks or discards a saved queue. `diverted_by` is the priority of a rule that kept its changes.
    pub(super) fn settle_queue(
        &mut self,
        saved: SavedQueue,
        diverted_by: Option<i64>,
    ) -> Result<()> {
        let SavedQueue { entity, fields, mut orders, diversion: (was_diverted, was_by), parks } =
            saved;
        let world = &mut self.host.world;
        orders.retain(|(order, _)| world.holds(*order));
        let alive = world.holds(entity);
        let list = match diverted_by {
            _ if !alive || self.host.signals.drop_saved_queue => None,
            Some(_) => parks.then_some(fields.parked),
            None => {
                world.clear(entity, fields.queue)?;
                world.set_diversion(entity, fields, was_diverted.then_some(was_by));
                Some(fields.queue)
            }
        };
        for (index, (order, target)) in orders.into_iter().enumerate() {
            let Some(list) = list else {
                world.discard(order);
                continue;
            };
            world.write(order, world.schema.order.target, &target.into());
            world.insert(entity, list, index, order);
        }
        if alive && diverted_by.is_some() {
            world.set_diversion(entity, fields, diverted_by);
        }
        Ok(())
    }

    /// Brings a parked queue back if a script or a game has cleared the diversion's orders.
    #[inline]
    pub(super) fn resume_if_due(&mut self, step: &Step, entity: Entity) {
        let world = &self.host.world;
        if let Some(fields) = &world.schema[entity.kind()].queue
            && !world.list(entity, fields.parked).is_empty()
            && !world.flag(entity, fields.diverted)
        {
            self.guarded(
                Some(entity),
                || step.during(),
                |engine| engine.host.end_diversion(entity),
            );
        }
    }
}
