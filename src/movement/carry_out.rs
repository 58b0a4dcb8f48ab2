//! Carries out queued orders over one sub-pulse, attending to each entity only when it is due.

use std::{cmp::Reverse, collections::BinaryHeap, ops::Range};

use super::{
    Agenda, Mover,
    agenda::{head, is_lost},
};
use crate::{
    host::{Activity, Answer, Happening, Plan},
    pack::{Entity, Hook, Result, Stage, Step, Value, Work},
    script::Detail,
};

/// How often one order is attended to in a sub-pulse, so that waits of no length still let time pass.
const MAX_TURNS: u32 = 64;

/// The time, as bits that sort like it; the entity; and its last order, with that order's turns.
type Due = Reverse<(u64, Entity, Option<Entity>, u32)>;

impl Mover<'_> {
    /// `agenda` is the step's own, for this increment.
    pub fn carry_out(&mut self, step: &Step, pulse: Range<f64>, agenda: &mut Agenda) {
        let Some(kind) = step.each else { return };
        let due = agenda.due(self.host, kind, pulse.start, pulse.end).into_iter();
        let mut turns_due: BinaryHeap<Due> =
            due.map(|(entity, due)| Reverse((due.to_bits(), entity, None, 0))).collect();

        // An order queued during a sub-pulse starts with the next, so a cycle cannot stop the clock.
        let newest = self.host.world.last_id(self.host.world.schema.order.kind);
        while let Some(Reverse((due, entity, last_order, turns))) = turns_due.pop() {
            self.host.world.time = f64::from_bits(due);
            if !self.host.world.holds(entity) {
                continue;
            }
            self.attend(step, entity, newest);
            let Some(activity) =
                self.host.activity(entity).filter(|activity| activity.until <= pulse.end)
            else {
                continue;
            };
            let turns = if last_order == Some(activity.order) { turns + 1 } else { 0 };
            if turns < MAX_TURNS {
                turns_due.push(Reverse((
                    activity.until.to_bits(),
                    entity,
                    Some(activity.order),
                    turns,
                )));
            }
        }
        self.host.world.time = pulse.start;
        agenda.close(self.host);
    }

    /// After a fault the entity stays as it was until the next increment.
    fn attend(&mut self, step: &Step, entity: Entity, newest: u32) {
        let settled = self.settle(step, entity);
        if !self.host.world.holds(entity) {
            return;
        }
        let Some(order) = head(&self.host.world, entity) else {
            self.guarded(entity, || step.during(), |mover| mover.host.end_diversion(entity));
            return;
        };
        if order.id() > newest {
            return;
        }
        let action = self.host.world.reference(order, self.host.world.schema.order.action);
        let schema = &self.program.packs.schema;
        let during = || {
            format!(
                "the move action `{}`",
                action.map(|row| schema.address(row)).unwrap_or_default()
            )
        };
        let next = settled
            .then(|| self.guarded(entity, during, |mover| mover.pursue(step, entity, order)))
            .flatten();
        let (plan, seconds) = next.unwrap_or((Plan::Held, f64::INFINITY));
        let now = self.host.world.time;
        if self.host.world.holds(entity) {
            self.host.set_activity(
                entity,
                Some(Activity { entity, order, since: now, until: now + seconds, plan }),
            );
        }
    }

    /// Takes an order one stage further. Gives what the entity does next, and for how long.
    fn pursue(&mut self, step: &Step, entity: Entity, order: Entity) -> Result<(Plan, f64)> {
        let fields = self.program.packs.schema.order;
        // An order of a pack that is not loaded keeps its place, and holds up those behind it.
        if self.host.world.reference(order, fields.action).is_none() {
            return Ok((Plan::Stalled, f64::INFINITY));
        }
        if is_lost(&self.host.world, entity, order) {
            let answer = self.answer_of(step, Hook::OnLost, entity, order)?;
            return self.obey(
                step,
                entity,
                order,
                answer.unwrap_or(Answer::Failed("its target is gone".into())),
            );
        }
        if self.host.world.stage(order) == Stage::Queued {
            match self.answer_of(step, Hook::OnDepart, entity, order)? {
                Some(answer) => return self.obey(step, entity, order, answer),
                None if self.host.world.holds(order) => {
                    self.host.world.set_stage(order, Stage::Moving)
                }
                None => {}
            }
            return Ok((Plan::Held, 0.0));
        }
        if self.host.world.stage(order) != Stage::Arrived {
            let world = &self.host.world;
            let target =
                world.reference(order, fields.target).and_then(|target| world.place_of(target));
            let range = world.float(order, fields.range);
            let target = target.filter(|_| world.place_of(entity) == Some(entity));
            let plan =
                target.map_or(Ok(Plan::Arrived), |target| self.host.plan(entity, target, range))?;
            let was = world.stage(order);
            match plan {
                Plan::Leg(leg) => {
                    self.host.world.set_stage(order, Stage::Moving);
                    return Ok((plan, leg.seconds));
                }
                Plan::Stalled => {
                    self.host.world.set_stage(order, Stage::Stalled);
                    if was != Stage::Stalled {
                        self.hook(step, Hook::OnStall, entity, Detail::Entity(order))?;
                    }
                    return Ok((plan, f64::INFINITY));
                }
                _ => self.host.world.set_stage(order, Stage::Arrived),
            }
            if let Some(target) = target.filter(|_| range == 0.0) {
                self.host.put_at(entity, target)?;
            }
        }
        let remaining = self.host.world.float(order, fields.remaining);
        if remaining > 0.0 { Ok((Plan::Working, remaining)) } else { self.act(step, entity, order) }
    }

    /// Runs the order's action. One with no script is done on arrival.
    fn act(&mut self, step: &Step, entity: Entity, order: Entity) -> Result<(Plan, f64)> {
        let fields = self.program.packs.schema.order;
        let heading = self.host.heading(order);
        let action = self.host.world.reference(order, fields.action);
        let mut answer = Answer::Done;
        if let Some(call) =
            action.and_then(|action| self.program.row(action, entity, Some(order), None))
        {
            let result: Value = self.program.run(self.host, &call)?;
            answer = result.as_object().cloned().ok_or_else(|| {
                call.wrong_result("`done()`, `failed(..)` or `wait(..)`", &result)
            })?;
        }
        match answer {
            Answer::Wait(seconds) if self.host.world.holds(order) => {
                self.host.world.write(order, fields.remaining, &seconds.into());
                self.host.world.write(order, fields.woken, &true.into());
                return Ok((Plan::Working, seconds));
            }
            Answer::Wait(_) => {}
            Answer::Done => self.finish(Some(step), entity, order, heading, None)?,
            Answer::Failed(reason) => {
                self.finish(Some(step), entity, order, heading, Some(reason))?
            }
        }
        Ok((Plan::Held, 0.0))
    }

    fn answer_of(
        &mut self,
        step: &Step,
        hook: Hook,
        entity: Entity,
        order: Entity,
    ) -> Result<Option<Answer>> {
        Ok(self.hook(step, hook, entity, Detail::Entity(order))?.as_object().cloned())
    }

    fn obey(
        &mut self,
        step: &Step,
        entity: Entity,
        order: Entity,
        answer: Answer,
    ) -> Result<(Plan, f64)> {
        let failure = match answer {
            Answer::Wait(seconds) => return Ok((Plan::Held, seconds)),
            _ if !self.host.world.holds(order) => return Ok((Plan::Held, 0.0)),
            Answer::Done => None,
            Answer::Failed(reason) => Some(reason),
        };
        self.finish(Some(step), entity, order, self.host.heading(order), failure)
            .map(|()| (Plan::Held, 0.0))
    }

    /// Brings the world up to date with what an entity has been doing, and says whether all went well.
    fn settle(&mut self, step: &Step, entity: Entity) -> bool {
        let activity = self.host.activity(entity).filter(|_| self.host.world.holds(entity));
        let Some(&Activity { order, since, until, plan, .. }) = activity else { return true };
        let (now, fields) = (self.host.world.time, self.program.packs.schema.order);
        let settled = self.guarded(
            entity,
            || step.during(),
            |mover| {
                let distance = mover.host.catch_up(entity);
                let world = &mut mover.host.world;
                if plan == Plan::Working && world.holds(order) {
                    world.write(order, fields.remaining, &(until - now).max(0.0).into());
                }
                let action =
                    world.holds(order).then(|| world.reference(order, fields.action)).flatten();
                if let Some(action) = action.filter(|_| now > since && plan != Plan::Stalled) {
                    let action = mover.host.key(action);
                    mover.host.record(
                        Some(entity),
                        Happening::Worked { action, seconds: now - since, distance },
                    );
                }
                if distance > 0.0 {
                    mover.hook(step, Hook::OnMove, entity, Detail::Number(distance)).map(drop)
                } else {
                    Ok(())
                }
            },
        );
        self.host.set_activity(entity, None);
        settled.is_some()
    }

    /// Ends every activity, so that between increments all state is in the world's fields.
    pub fn settle_all(&mut self) {
        for step in self
            .program
            .packs
            .schedule
            .steps
            .iter()
            .filter(|step| matches!(step.work, Work::CarryOut))
        {
            for entity in step.each.map_or(Vec::new(), |kind| self.host.active(kind)) {
                self.settle(step, entity);
            }
        }
    }
}
