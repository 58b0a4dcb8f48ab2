//! Runs each entity's rule list.

use super::{Engine, Moment, Watcher};
use crate::{
    host::{Happening, Signals, Timer},
    pack::{Entity, FieldId, Holder, Hook, OnFault, Pass, Result, Step, Stop, Value, bail},
    script::{Call, Detail},
};

impl<'a, W: Watcher> Engine<'a, W> {
    pub(super) fn pass(&mut self, step: &Step, pass: &Pass) {
        let mut rules = Vec::new();
        for entity in self.members(step) {
            if !self.host.world.holds(entity) {
                continue;
            }
            self.show(Moment::Turn(entity));
            self.resume_if_due(step, entity);
            match self.list_for(entity, pass) {
                Ok(list) => {
                    self.eligible_rules(entity, pass, list, &mut rules);
                    if W::IS_WATCHING {
                        let list = list.to_vec();
                        self.show(Moment::Listed { list: &list, eligible: &rules });
                    }
                }
                Err(error) => {
                    rules.clear();
                    self.host.fault(Some(entity), step.during(), error);
                }
            }
            if !rules.is_empty() && self.allows(step, Hook::Select, Some(entity)) {
                self.scan(step, pass, entity, &rules);
            }
            if self.host.signals.end_pass {
                return;
            }
        }
        self.run_hook(step, Hook::AfterPass, None);
    }

    #[inline]
    fn list_for(&self, entity: Entity, pass: &Pass) -> Result<&[Entity]> {
        let (host, world) = (&*self.host, &self.host.world);
        let holder = match pass.holder {
            Holder::Own => entity,
            Holder::Row(row) => row,
            Holder::Field(field) => match host.read_exactly(|| host.get(entity, field))? {
                Value::None => return Ok(&[]),
                Value::Entity(holder) if pass.lists[usize::from(holder.kind().0)].is_some() => {
                    world.live(holder)?
                }
                other => bail!(
                    "`{}` gave {}, which does not have the step's rules",
                    world.schema[field].name,
                    other.describe()
                ),
            },
        };
        Ok(pass.lists[usize::from(holder.kind().0)].map_or(&[], |list| world.list(holder, list)))
    }

    /// A diversion blocks every rule but those that interrupt. Of two such rules only the earlier
    /// can interrupt the other, or they would take turns for ever.
    fn eligible_rules(
        &self,
        entity: Entity,
        pass: &Pass,
        list: &[Entity],
        rules: &mut Vec<Entity>,
    ) {
        let (world, fields) = (&self.host.world, self.host.world.schema.rule);
        let queue = world.schema[entity.kind()]
            .queue
            .as_ref()
            .filter(|queue| pass.diverts && world.flag(entity, queue.diverted));
        let diverted_by = queue.map(|queue| world.int(entity, queue.diverted_by));
        rules.clear();
        for &rule in list {
            if world.is_dormant(rule)
                || diverted_by.is_some() && !world.flag(rule, fields.interrupts)
            {
                continue;
            }
            if diverted_by == Some(world.int(rule, fields.priority)) {
                break;
            }
            rules.push(rule);
        }
    }

    fn scan(&mut self, step: &Step, pass: &Pass, entity: Entity, rules: &[Entity]) {
        self.host.signals = Signals::default();
        let mut faulted = !self.run_hook(step, Hook::BeforeRules, Some(entity));
        for &rule in rules {
            let signals = self.host.signals;
            if signals.end_scan || signals.end_pass || faulted && pass.on_fault != OnFault::NextRule
            {
                break;
            }
            // A rule may have deleted its entity, or rewritten the list.
            if !self.host.world.holds(rule) || !self.host.world.holds(entity) {
                continue;
            }
            let (world, schema) = (&self.host.world, &self.program.packs.schema);
            let [order, when] =
                schema.rule.order_and_when().map(|field| world.reference(rule, field));
            let key = |row: Option<Entity>| row.map(|row| schema.address(row)).unwrap_or_default();
            let priority = world.int(rule, schema.rule.priority);
            let during =
                || format!("rule {priority} (`{}`) of the step `{}`", key(order), step.name);
            if W::IS_WATCHING {
                let call = self.call(entity, rule, when, schema.rule.when_params);
                self.show(Moment::Testing { rule, call: call.as_ref() });
            }
            let timer = Timer::start(self.host);
            let stops = match self.host.read_exactly(|| self.condition_holds(entity, rule)) {
                Ok(true) => self
                    .guarded(Some(entity), during, |engine| engine.rule(step, pass, entity, rule)),
                Ok(false) => Some(false),
                Err(error) => {
                    self.host.fault(Some(entity), during(), error);
                    None
                }
            };
            timer.stop(self.host, |profile| {
                let when = when.map_or(String::new(), |_| format!(" when {}", key(when)));
                profile.rules.entry(format!("{}: {}{when}", step.name, key(order))).or_default()
            });
            self.show(Moment::Ruled { stops });
            match stops {
                Some(true) => return,
                Some(false) => {}
                None => faulted = true,
            }
        }
        self.host.signals.end_pass |= faulted && pass.on_fault == OnFault::EndPass;
        let signals = self.host.signals;
        if !(faulted || signals.end_scan || signals.end_pass) {
            self.run_hook(step, Hook::OnNone, Some(entity));
        }
    }

    #[inline]
    fn condition_holds(&self, entity: Entity, rule: Entity) -> Result<bool> {
        let fields = &self.program.packs.schema.rule;
        let when @ Some(_) = self.host.world.reference(rule, fields.when) else { return Ok(true) };
        self.call(entity, rule, when, fields.when_params)
            .map_or(Ok(false), |call| self.program.holds(self.host, &call))
    }

    /// Runs a rule's order. Says whether that ends the entity's scan.
    fn rule(&mut self, step: &Step, pass: &Pass, entity: Entity, rule: Entity) -> Result<bool> {
        let (world, fields) = (&self.host.world, self.program.packs.schema.rule);
        let (order, when) =
            (world.reference(rule, fields.order), world.reference(rule, fields.when));
        let body = self.call(entity, rule, order, fields.params);
        let (priority, continues) =
            (world.int(rule, fields.priority), world.flag(rule, fields.continues));
        let saved = pass.diverts.then(|| self.save_queue(entity, rule)).transpose()?;
        self.show(Moment::Ordering(body.as_ref()));
        let kept = body.map_or(Ok(false), |call| self.program.run(self.host, &call))?;
        let queue = self.program.packs.schema[entity.kind()]
            .queue
            .as_ref()
            .filter(|_| self.host.world.holds(entity));
        match (saved, queue) {
            (Some(saved), _) => self.settle_queue(saved, kept.then_some(priority))?,
            (None, Some(queue)) if kept && !continues => {
                self.host.world.set_diversion(entity, *queue, None)
            }
            _ => {}
        }
        let (order, when) = (
            order.map(|row| self.host.key(row)).unwrap_or_default(),
            when.map(|row| self.host.key(row)),
        );
        let fired = Happening::Rule {
            pass: step.name.clone(),
            order,
            when,
            kept,
            diverted: kept && pass.diverts,
        };
        self.host.record(Some(entity), fired);
        if kept {
            self.hook(step, Hook::OnKept, Some(entity), Detail::None)?;
        }
        self.hook(step, Hook::AfterRule, Some(entity), Detail::Entity(rule))?;

        let world = &self.host.world;
        Ok(match pass.stop {
            _ if !world.holds(entity) => true,
            _ if continues => false,
            Stop::ConditionHolds => true,
            Stop::Kept => kept,
            Stop::HasOrders => {
                queue.is_some_and(|queue| !world.list(entity, queue.queue).is_empty())
            }
            Stop::Never => false,
        })
    }

    #[inline]
    fn call(
        &self,
        entity: Entity,
        rule: Entity,
        row: Option<Entity>,
        overrides: FieldId,
    ) -> Option<Call<'a>> {
        self.program.row(row?, entity, Some(rule), self.host.world.map(rule, overrides))
    }
}
