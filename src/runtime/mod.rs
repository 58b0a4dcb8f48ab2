//! The public API: load, run, read and save. It never prints.

mod calls;
mod commands;
mod entities;
mod fields;
mod files;
mod functions;
mod reload;

use std::sync::Arc;

pub use self::{
    calls::HostFunction,
    commands::Reply,
    entities::QueuedOrder,
    fields::{Field, Typed},
    functions::{Callable, Functions},
};
use crate::{
    engine::{Engine, Onlooker, Watcher},
    host::{Host, Profile, Record},
    pack::{Entity, Packs, Result, Text, bail},
    script::Program,
    world::Chance,
};

/// A game's compiled rules, and one world that runs under them.
///
/// A script that fails does not make a call fail: its changes are undone, and the records that
/// the call gives back include a [`Fault`](crate::Fault).
pub struct Runtime {
    pub(crate) program: Arc<Program>,
    pub(crate) host: Host,
    skipped: Vec<usize>,
    queues: entities::Queues,
    is_from_scenario: bool,
}

impl Runtime {
    /// Compiles the packs' scripts, and starts with an empty world.
    pub fn new(packs: Packs) -> Result<Self> {
        Self::with_functions(packs, Functions::new())
    }

    /// The same, for scripts that may also call a game's own functions.
    pub fn with_functions(packs: Packs, functions: Functions) -> Result<Self> {
        let program = Arc::new(Program::with_api(packs, functions.0)?);
        let (skipped, queues, is_from_scenario) = Default::default();
        Ok(Self { host: program.host(), program, skipped, queues, is_from_scenario })
    }

    /// Before any script runs: what a game's own functions answered last time may no longer hold.
    fn begin(&self) {
        self.host.era.update(|era| era + u64::from(self.program.api().asks_outside));
    }

    fn engine<W: Watcher>(&mut self, seconds: f64, watcher: W) -> Result<Engine<'_, W>> {
        self.begin();
        Engine::new(&self.program, &mut self.host, &self.skipped, seconds, watcher)
    }

    /// A copy of the world under the same rules, to play on without changing this one.
    pub fn fork(&self) -> Self {
        let (program, world) = (self.program.clone(), self.host.world.clone());
        let mut host = program.host_of(world);
        (host.increment, host.meter.gauge) = (self.host.increment, self.host.meter.gauge);
        host.lowering.set(self.host.lowering.get());
        Self { host, program, skipped: self.skipped.clone(), queues: self.queues.clone(), ..*self }
    }

    /// The packs that it runs.
    pub fn packs(&self) -> &Packs {
        &self.program.packs
    }

    /// Seconds since the game began.
    pub fn time(&self) -> f64 {
        self.host.world.time
    }

    /// Sets the clock, for a game that keeps its own.
    pub fn set_time(&mut self, seconds: f64) -> Result<()> {
        self.host.world.set_time(seconds)
    }

    /// Starts the world's chance afresh from a seed.
    pub fn set_seed(&mut self, seed: u64) {
        self.host.world.chance = Chance { seed, draws: 0 };
    }

    /// Runs every script in Rhai, or with `false` lowers those that can be, as at first.
    /// The results are the same, and only the speed differs.
    pub fn set_interpreted(&mut self, interpreted: bool) {
        self.host.lowering.set(!interpreted);
    }

    /// Says how to tell the bytes of memory in use, of which one script may add 512 MB.
    ///
    /// At first it is the whole process's. A game whose other threads take that much while a script
    /// runs gives its allocator's count for the present thread, or `|| 0` to trust its scripts.
    pub fn set_memory_gauge(&mut self, gauge: fn() -> usize) {
        self.host.meter.gauge = gauge;
    }

    /// Starts to time steps, rules and scripts.
    pub fn start_profile(&mut self) {
        self.host.profile = Some(Default::default());
    }

    /// Stops that, and tells where the time went.
    pub fn take_profile(&mut self) -> Option<Profile> {
        self.host.profile.take().map(std::cell::RefCell::into_inner)
    }

    /// Leaves a step of the schedule out of every increment, for a game that does that work itself.
    pub fn skip_step(&mut self, name: &str) -> Result<()> {
        self.skipped.push(self.program.packs.schedule.named(name)?.index);
        Ok(())
    }

    /// Runs one increment of the given length, and tells what happened.
    pub fn advance(&mut self, seconds: f64) -> Result<Vec<Record>> {
        self.engine(seconds, ())?.increment();
        Ok(self.host.take_records())
    }

    /// The same, with a tool looking on.
    pub(crate) fn advance_watched(
        &mut self,
        seconds: f64,
        watcher: Onlooker,
    ) -> Result<Vec<Record>> {
        self.engine(seconds, watcher)?.increment();
        Ok(self.host.take_records())
    }

    /// Runs one step of the schedule as in an increment of the given length, and leaves the clock alone.
    pub fn run_pass(&mut self, name: &str, seconds: f64) -> Result<Vec<Record>> {
        let program = self.program.clone();
        let step = program.packs.schedule.named(name)?;
        self.engine(seconds, ())?.only(step);
        Ok(self.host.take_records())
    }

    /// Reports that the game has carried out the order at the head of an entity's queue.
    ///
    /// The action's script does not run, since the game has brought about its effect. The
    /// schedule's `on_done` does, and an empty queue ends the entity's diversion.
    pub fn complete_order(&mut self, entity: Entity) -> Result<Vec<Record>> {
        self.report(entity, None)
    }

    /// Reports that the order at the head of an entity's queue cannot be carried out.
    pub fn fail_order(&mut self, entity: Entity, reason: &str) -> Result<Vec<Record>> {
        self.report(entity, Some(reason.into()))
    }

    fn report(&mut self, entity: Entity, failure: Option<Text>) -> Result<Vec<Record>> {
        self.engine(self.host.increment, ())?.mover().report(entity, failure)?;
        Ok(self.host.take_records())
    }
}

/// The lengths of the increments that cover `total` seconds. The last may be shorter than `step`.
pub fn increments(total: f64, step: f64) -> Result<impl ExactSizeIterator<Item = f64>> {
    let count = (total / step - 1e-9).ceil();
    if step <= 0.0 || !(0.0..=f64::from(u32::MAX)).contains(&count) {
        bail!("{total} seconds cannot be cut into increments of {step:?}");
    }
    Ok((0..count as u32).map(move |done| step.min(total - f64::from(done) * step)))
}
