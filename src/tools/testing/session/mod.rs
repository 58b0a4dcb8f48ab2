//! One run of one test: its world, its bounds, and what has happened in it.

pub(super) mod functions;

use std::sync::Arc;

use scoped_tls_hkt::scoped_thread_local;

use super::{bench::Setup, trace, variants::Variants};
use crate::{
    engine::Engine,
    host::{Fault, Happening, Host, Meter, Record},
    pack::{Document, Error, Format, Result, Source, Text, bail},
    script::Program,
};

/// How many increments and passes one test may run.
const MAX_RUNS: u32 = 100_000;

/// The work that an increment or a pass counts for, besides that of its scripts.
const RUN_WORK: u64 = 100;

/// When a test is stopped early.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    /// The steps that it and the rules may take between them.
    pub work: u64,
    /// Whether it goes on after a fault, which it may yet take with `faults()`.
    pub faults: bool,
}

impl Bounds {
    pub const NONE: Self = Self { work: u64::MAX, faults: true };
}

pub(super) struct Outcome {
    pub failure: Option<Error>,
    /// The rules that fired, for a test that may have failed.
    pub context: Vec<String>,
    pub printed: Vec<Text>,
    pub snapshots: Vec<String>,
    pub work: u64,
    pub took_faults: bool,
}

pub(super) struct Session {
    program: Arc<Program>,
    variants: Variants,
    lowering: bool,
    bounds: Bounds,
    step: f64,
    runs: u32,
    /// That of the rules.
    work: u64,
    pub records: Vec<Record>,
    pub snapshots: Vec<String>,
    /// Those that the test has not asked about, and so did not expect.
    faults: Vec<Fault>,
    took_faults: bool,
}

scoped_thread_local!(pub(super) static mut SESSION: Session);

impl Session {
    /// Runs a test in an empty world.
    pub fn run(
        setup: &Setup,
        bounds: Bounds,
        test: impl FnOnce(&mut Host) -> Result<()>,
    ) -> Outcome {
        let mut host = setup.program.host();
        host.world.chance = setup.chance;
        host.meter = Meter::capped(bounds.work);
        // The test itself is interpreted, since it may catch errors. The rules that it runs need not be.
        host.lowering.set(false);
        let mut session = Self {
            program: setup.program.clone(),
            variants: setup.variants.clone(),
            lowering: setup.lowering,
            bounds,
            step: setup.program.packs.step(),
            runs: 0,
            work: 0,
            records: Vec::new(),
            snapshots: Vec::new(),
            faults: Vec::new(),
            took_faults: false,
        };
        let result = SESSION.set(&mut session, || test(&mut host));
        session.conclude(&mut host, result.err())
    }

    /// A fault comes before a failed assertion, since it is the likelier cause.
    fn conclude(mut self, host: &mut Host, failure: Option<Error>) -> Outcome {
        self.collect(host);
        let work = self.work + host.meter.total();
        let failure = self.faults.first().map(Fault::to_error).or(failure);
        let failure = failure.or(self.room(host).err());
        let context = match self.runs > 0 && (failure.is_some() || !self.snapshots.is_empty()) {
            true => trace::fired(host, &self.records),
            false => Vec::new(),
        };
        let printed = self.records.into_iter().filter_map(|record| {
            if let Happening::Printed(text) = record.what { Some(text) } else { None }
        });
        let Self { snapshots, took_faults, .. } = self;
        Outcome { failure, context, printed: printed.collect(), snapshots, work, took_faults }
    }

    /// How much more work the bounds allow.
    fn room(&self, host: &Host) -> Result<u64> {
        match self.bounds.work.checked_sub(self.work + host.meter.total()) {
            Some(room) if self.bounds.faults || self.faults.is_empty() => Ok(room),
            _ => bail!("the test was stopped early"),
        }
    }

    fn collect(&mut self, host: &mut Host) {
        for record in host.take_records() {
            match record.what {
                Happening::Fault(fault) => self.faults.push(*fault),
                _ => self.records.push(record),
            }
        }
    }

    fn play(
        &mut self,
        host: &mut Host,
        seconds: f64,
        work: impl FnOnce(Engine) -> Result<()>,
    ) -> Result<()> {
        self.runs += 1;
        self.work += RUN_WORK;
        if self.runs > MAX_RUNS {
            bail!("the test has not finished after {MAX_RUNS} increments");
        }
        self.apart(host, |program, host| {
            Engine::new(program, host, &[], seconds, ()).and_then(work)
        })
    }

    /// The rules' work is counted apart from the test's own.
    fn apart<T>(
        &mut self,
        host: &mut Host,
        work: impl FnOnce(&Program, &mut Host) -> Result<T>,
    ) -> Result<T> {
        let rules = Meter::capped(self.room(host)?);
        let own = std::mem::replace(&mut host.meter, rules);
        host.lowering.set(self.lowering);
        let result = work(&self.program, host);
        host.lowering.set(false);
        self.work += std::mem::replace(&mut host.meter, own).total();
        self.collect(host);
        result
    }

    fn load(&mut self, host: &mut Host, program: Arc<Program>, source: &Arc<Source>) -> Result<()> {
        let (world, _) = program.load(Document::parse(source)?)?;
        self.collect(host);
        program.move_in(host, world);
        self.program = program;
        Ok(())
    }

    fn reload(&mut self, host: &mut Host, program: Arc<Program>) -> Result<()> {
        let text = host.world.save_text(self.program.packs.list(), Format::Ron);
        self.load(host, program, &Source::new("the test's world", "", text))
    }
}
