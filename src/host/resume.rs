//! What follows when a diversion's orders are over.

use super::{Happening, Host};
use crate::pack::{Entity, Result, Stage};

impl Host {
    /// With its queue empty an entity's diversion is over, and any parked queue comes back,
    /// behind a route to where it left off.
    pub fn end_diversion(&mut self, entity: Entity) -> Result<()> {
        let world = &mut self.world;
        let fields = world.queue_fields(entity)?;
        if !world.list(entity, fields.queue).is_empty() {
            return Ok(());
        }
        world.set_diversion(entity, fields, None);
        let Some(&first) = world.list(entity, fields.parked).first() else { return Ok(()) };
        for index in (0..world.list(entity, fields.parked).len()).rev() {
            let order = world.take(entity, fields.parked, index);
            world.insert(entity, fields.queue, 0, order);
        }
        world.set_stage(first, Stage::Queued);
        let target = world.reference(first, world.schema.order.target);
        let target =
            target.filter(|target| world.holds(*target) && world.system_of(*target).is_some());
        if let Some(target) = target.filter(|_| world.place_of(entity).is_some()) {
            self.insert_route(entity, 0, target, None)?;
        }
        self.record(Some(entity), Happening::Resumed);
        Ok(())
    }
}
