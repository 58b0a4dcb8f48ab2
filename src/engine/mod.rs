//! Pass ordering, diversion state, and queue save and restore. It knows no order.

mod diversion;
mod pass;
mod watcher;

use std::ops::Range;

pub(crate) use self::watcher::{Moment, Onlooker, Watcher};
use crate::{
    host::{Host, Signals, Timer},
    movement::{Agenda, Mover},
    pack::{Entity, Hook, Result, Step, Value, Work, bail},
    script::{Detail, Program},
};

/// The most times that a step runs in one increment, in sub-pulses and repeats together.
const MAX_PULSES: f64 = 100_000.0;

pub(crate) struct Engine<'a, W = ()> {
    program: &'a Program,
    host: &'a mut Host,
    /// Steps that a game does for itself.
    skipped: &'a [usize],
    /// When the increment ends.
    end: f64,
    /// For each step that carries out orders, who is due when.
    agendas: Vec<Agenda>,
    watcher: W,
}

impl<'a, W: Watcher> Engine<'a, W> {
    pub fn new(
        program: &'a Program,
        host: &'a mut Host,
        skipped: &'a [usize],
        seconds: f64,
        watcher: W,
    ) -> Result<Self> {
        let end = host.world.time + seconds;
        if !(seconds > 0.0 && end.is_finite()) {
            bail!("an increment must last longer than zero seconds, and not for ever");
        }
        host.increment = seconds;
        host.fit_to_world();
        Ok(Self {
            program,
            host,
            skipped,
            end,
            agendas: vec![Agenda::default(); program.packs.schedule.steps.len()],
            watcher,
        })
    }

    #[inline(always)]
    fn show(&mut self, moment: Moment) {
        self.watcher.see(self.host, moment);
    }

    pub fn mover(&mut self) -> Mover<'_> {
        Mover { program: self.program, host: self.host }
    }

    /// Runs every step of one increment.
    pub fn increment(mut self) {
        self.steps(&self.program.packs.schedule.top, self.host.world.time..self.end);
        self.host.world.time = self.end;
    }

    /// Runs one step, whether or not it is due, and leaves the clock alone.
    pub fn only(mut self, step: &Step) {
        let start = self.host.world.time;
        self.step(step, start..self.end);
        self.pass_time(self.end);
        self.host.world.time = start;
    }

    /// The clock moves across `period` in the steps that take time.
    fn steps(&mut self, steps: &[usize], period: Range<f64>) {
        let schedule = &self.program.packs.schedule;
        let last_clock = steps.iter().rposition(|step| schedule.takes_time(*step));
        for (position, &index) in steps.iter().enumerate() {
            let step = &schedule.steps[index];
            let due = step
                .every
                .is_none_or(|every| (period.end / every).floor() > (period.start / every).floor());
            if due && !self.skipped.contains(&index) {
                self.step(step, period.clone());
            } else {
                self.show(Moment::Omitted { step, due });
            }
            if Some(position) == last_clock {
                self.pass_time(period.end);
            }
        }
    }

    fn pass_time(&mut self, until: f64) {
        self.host.world.time = until;
        if until == self.end {
            self.mover().settle_all();
        }
    }

    fn step(&mut self, step: &Step, period: Range<f64>) {
        let timer = Timer::start(self.host);
        for _ in 0..step.repeat {
            self.show(Moment::Began(step));
            let runs = self.allows(step, Hook::When, None);
            if runs {
                self.work(step, period.clone());
            }
            self.show(Moment::Ended);
            if !runs {
                break;
            }
        }
        timer.stop(self.host, |profile| profile.steps.entry(step.name.to_string()).or_default());
    }

    fn work(&mut self, step: &Step, period: Range<f64>) {
        self.host.signals = Signals::default();
        match &step.work {
            Work::Steps(inner) if step.has(Hook::Pulse) => self.pulses(step, inner, period),
            Work::Steps(inner) => self.steps(inner, period),
            Work::CarryOut => Mover { program: self.program, host: self.host }.carry_out(
                step,
                period,
                &mut self.agendas[step.index],
            ),
            Work::Rules(pass) => self.pass(step, pass),
            Work::Script if step.each.is_none() => drop(self.run_hook(step, Hook::Script, None)),
            Work::Script => {
                for entity in self.members(step) {
                    if !self.host.world.holds(entity) || self.host.signals.end_pass {
                        continue;
                    }
                    self.show(Moment::Turn(entity));
                    if self.allows(step, Hook::Select, Some(entity)) {
                        self.run_hook(step, Hook::Script, Some(entity));
                    }
                }
            }
        }
    }

    fn pulses(&mut self, step: &Step, inner: &[usize], period: Range<f64>) {
        let whole = period.end - period.start;
        let length = self.guarded(
            None,
            || step.during(),
            |engine| {
                let Some(call) = engine.program.hook(step, Hook::Pulse, None, Detail::None) else {
                    return Ok(whole);
                };
                let result = engine.program.ask(engine.host, &call)?;
                result
                    .as_float()
                    .filter(|length| *length > 0.0)
                    .ok_or_else(|| call.wrong_result("a number above zero", &result))
            },
        );
        let repeats = self.program.packs.schedule.most_runs(step.index) as f64;
        let length = length.unwrap_or(whole).max(self.host.increment * repeats / MAX_PULSES);
        // The allowance stops a rounding error from making one more pulse.
        let count = (whole / length - 1e-9).ceil().max(1.0) as u32;
        let boundary = |pulse: u32| {
            if pulse == count { period.end } else { period.start + f64::from(pulse) * length }
        };
        for pulse in 0..count {
            self.steps(inner, boundary(pulse)..boundary(pulse + 1));
            self.pass_time(boundary(pulse + 1));
        }
    }

    /// The entities that the step is for, as they are when it begins.
    fn members(&mut self, step: &Step) -> Vec<Entity> {
        let Some(call) = self.program.hook(step, Hook::Visit, None, Detail::None) else {
            return step.each.iter().flat_map(|kind| self.host.world.all(*kind)).collect();
        };
        let visit = |engine: &mut Self| {
            let (result, host) = (engine.program.run(engine.host, &call)?, &*engine.host);
            let list = host.meter.measure(|| host.settled(&result))?;
            let member =
                |item: &Value| item.as_entity().filter(|item| Some(item.kind()) == step.each);
            let members = list.as_list().and_then(|items| {
                let groups =
                    items.iter().map(|item| item.as_list().unwrap_or(std::slice::from_ref(item)));
                groups.flatten().map(member).collect()
            });
            members.ok_or_else(|| call.wrong_result("entities of the step's kind", &list))
        };
        self.guarded(None, || step.during(), visit).unwrap_or_default()
    }

    /// Does a piece of work whole. If a script fails, the work is undone and the fault recorded.
    #[inline]
    fn guarded<T>(
        &mut self,
        subject: Option<Entity>,
        during: impl FnOnce() -> String,
        work: impl Fn(&mut Self) -> Result<T>,
    ) -> Option<T> {
        Host::guarded(self, |engine| engine.host, subject, during, work)
    }

    /// Asks a hook that answers yes or no. With no script the answer is yes, and after a fault no.
    #[inline]
    fn allows(&mut self, step: &Step, hook: Hook, subject: Option<Entity>) -> bool {
        let Some(call) = self.program.hook(step, hook, subject, Detail::None) else { return true };
        let answer = self.host.read_exactly(|| self.program.holds(self.host, &call));
        self.show(Moment::Asked { hook, call: &call, answer: answer.as_ref().ok().copied() });
        answer.unwrap_or_else(|error| {
            self.host.fault(subject, step.during(), error);
            false
        })
    }

    /// Runs a hook as a piece of work of its own, and says whether all went well.
    fn run_hook(&mut self, step: &Step, hook: Hook, subject: Option<Entity>) -> bool {
        !step.has(hook)
            || self
                .guarded(
                    subject,
                    || step.during(),
                    |engine| engine.hook(step, hook, subject, Detail::None),
                )
                .is_some()
    }

    #[inline]
    fn hook(
        &mut self,
        step: &Step,
        hook: Hook,
        subject: Option<Entity>,
        detail: Detail,
    ) -> Result<()> {
        self.program.run_hook(self.host, step, hook, subject, detail)
    }
}
