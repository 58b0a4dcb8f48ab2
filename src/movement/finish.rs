//! Takes an order off its queue, whether Watchbill carried it out or a game did.

use super::Mover;
use crate::{
    host::Happening,
    pack::{Entity, Hook, Result, Step, Text, Work, bail},
    script::Detail,
};

/// An order's action and the label of its target, noted before its script can delete either.
pub(super) type Heading = (Text, Option<Text>);

impl Mover<'_> {
    /// Ends the order at the head of a queue on a game's word.
    pub fn report(mut self, entity: Entity, failure: Option<Text>) -> Result<()> {
        let world = &self.host.world;
        let entity = world.live(entity)?;
        let Some(&order) = world.list(entity, world.queue_fields(entity)?.queue).first() else {
            bail!("`{}` has no order to finish", self.host.label(entity));
        };
        let steps = &self.program.packs.schedule.steps;
        let step = steps
            .iter()
            .find(|step| matches!(step.work, Work::CarryOut) && step.each == Some(entity.kind()));
        let heading = self.host.heading(order);
        let during = format!("the end of the order `{}`", heading.0);
        self.guarded(
            entity,
            || during,
            |mover| mover.finish(step, entity, order, heading.clone(), failure.clone()),
        );
        Ok(())
    }

    /// The hook sees the order still at the head of the queue.
    pub(super) fn finish(
        &mut self,
        step: Option<&Step>,
        entity: Entity,
        order: Entity,
        heading: Heading,
        failure: Option<Text>,
    ) -> Result<()> {
        let hook = if failure.is_some() { Hook::OnFailed } else { Hook::OnDone };
        if let Some(failure) = failure.clone().filter(|_| self.host.world.holds(order)) {
            self.host.world.write(order, self.host.world.schema.order.failure, &failure.into());
        }
        self.host.record(
            Some(entity),
            Happening::Finished { action: heading.0, target: heading.1, failure },
        );
        if let Some(step) = step {
            self.hook(step, hook, entity, Detail::Entity(order))?;
        }
        if self.host.world.holds(order) {
            self.host.world.delete(order)?;
        }
        if self.host.world.holds(entity) { self.host.end_diversion(entity) } else { Ok(()) }
    }
}
