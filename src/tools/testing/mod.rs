//! Runs the `test_` functions in a pack's `tests/` folder, and measures how much they test.

mod assertions;
mod bench;
mod coverage;
mod discovery;
mod intended;
mod mutants;
mod mutation;
mod operands;
mod probes;
mod session;
mod snapshots;
mod trace;
mod variants;

use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
    time::Instant,
};

use rayon::prelude::*;
use serde::Serialize;

#[cfg(feature = "lsp")]
pub(super) use self::bench::mistakes;
use self::{
    bench::{Bench, Scripts, Setup},
    discovery::Test,
    intended::Intentions,
    probes::Reach,
    session::{Bounds, Outcome},
};
pub use self::{
    coverage::{Coverage, FileCoverage},
    mutation::{FileMutation, Mutation, Survivor},
    snapshots::SnapshotChange,
};
use crate::{
    Runtime,
    host::Api,
    pack::{Error, Pack, Result, Text, bail},
    script::Program,
};

/// Which tests to run.
#[derive(Clone, Debug, Default)]
pub struct TestOptions {
    /// The name or folder of a loaded pack. Without one, it is the last loaded.
    pub pack: Option<PathBuf>,
    /// Keeps only the tests whose names contain this.
    pub filter: String,
    /// Adds the tests of the packs that it builds on.
    pub base: bool,
}

/// How one test, or one case of a table, went.
#[derive(Clone, Debug, Serialize)]
pub struct TestResult {
    /// The file under `tests/`, the function and any case, as `folder/file::test_name[case]`.
    /// That of a base's test begins with `pack:`.
    pub name: String,
    /// Why it failed, if it did and was not meant to.
    pub failure: Option<Error>,
    /// The reason that a mod gives, if the test failed as that mod intends.
    pub intended: Option<Text>,
    /// What it printed.
    pub printed: Vec<Text>,
    /// Its snapshots that are new or differ from their files.
    pub snapshots: Vec<SnapshotChange>,
    /// How long it took.
    pub seconds: f64,
}

/// How a run of tests went.
#[derive(Clone, Debug, Serialize)]
pub struct TestReport {
    /// In the order of their packs, files and functions.
    pub tests: Vec<TestResult>,
    /// The snapshot files that no test uses, by their paths in the pack. A filtered run finds none.
    pub orphans: Vec<String>,
}

impl TestReport {
    /// How many tests failed, and were not meant to.
    pub fn failed(&self) -> usize {
        self.tests.iter().filter(|test| test.failure.is_some()).count()
    }

    /// How many failed as a mod intends.
    pub fn intended(&self) -> usize {
        self.tests.iter().filter(|test| test.intended.is_some()).count()
    }

    /// How many passed.
    pub fn passed(&self) -> usize {
        self.tests.len() - self.failed() - self.intended()
    }

    /// Whether there were tests, and none failed.
    pub fn is_success(&self) -> bool {
        !self.tests.is_empty() && self.failed() == 0
    }
}

/// A pack's tests, found and compiled.
pub struct TestSuite {
    setup: Setup,
    /// The index of the pack under test.
    tested: usize,
    scripts: Scripts,
    bench: Bench,
    tests: Vec<Test>,
    intentions: Intentions,
    is_filtered: bool,
    /// Coverage and mutation both need it, and nothing else does.
    reach: OnceLock<Result<Reach>>,
}

impl TestSuite {
    /// Finds the tests. They will use the runtime's packs, seed and lowering, but not its world.
    pub fn new(runtime: &Runtime, options: &TestOptions) -> Result<Self> {
        let setup = Setup::of(runtime);
        let packs = &setup.program.packs;
        let is_tested =
            |pack: &Pack| options.pack.as_ref().is_none_or(|name| pack.answers_to(name));
        let Some(tested) = packs.list().iter().rposition(is_tested) else {
            bail!("the pack to test is not loaded");
        };
        let mut chosen = if options.base { packs.bases(tested) } else { Vec::new() };
        if options.base && chosen.is_empty() {
            bail!("`{}` builds on no other pack", packs.list()[tested].name());
        }
        chosen.push(tested);

        let scripts = Scripts::read(packs, &chosen)?;
        let bench = Bench::new(&setup.program, setup.program.api().clone(), &scripts, |_| true)?;
        let mut tests = discovery::find(&setup, &scripts, &bench, tested)?;
        let intentions = Intentions::read(packs, &chosen, &tests)?;
        tests.retain(|test| test.name.contains(&options.filter));
        let (is_filtered, reach) = (!options.filter.is_empty(), OnceLock::new());
        Ok(Self { setup, tested, scripts, bench, tests, intentions, is_filtered, reach })
    }

    /// Runs the tests in parallel, each in an empty world. It writes no file.
    pub fn run(&self) -> Result<TestReport> {
        self.report(false)
    }

    /// The same, but writes the new and changed snapshots of the pack's own tests, unless the test
    /// fails for another reason.
    pub fn accept(&self) -> Result<TestReport> {
        self.report(true)
    }

    fn program(&self) -> &Arc<Program> {
        &self.setup.program
    }

    fn pack(&self) -> &Pack {
        &self.program().packs.list()[self.tested]
    }

    fn report(&self, accept: bool) -> Result<TestReport> {
        let runs = self.tests.par_iter().map(|test| self.result(test, accept));
        let (tests, taken): (_, Vec<_>) = runs.collect::<Result<_>>()?;
        let orphans = if self.is_filtered { Vec::new() } else { self.orphans(&taken) };
        Ok(TestReport { tests, orphans })
    }

    /// Also gives the number of its snapshots, if it ran to its end.
    fn result(&self, test: &Test, accept: bool) -> Result<(TestResult, Option<usize>)> {
        let start = Instant::now();
        let outcome = self.bench.run(&self.setup, test, Bounds::NONE);
        let mut snapshots = self.changed_snapshots(test, &outcome)?;
        let Outcome { failure, printed, context, .. } = outcome;
        let taken = failure.is_none().then_some(outcome.snapshots.len());
        if accept && failure.is_none() && test.pack == self.tested {
            snapshots.iter_mut().try_for_each(|change| change.write(self.pack()))?;
        }
        let failure = failure.map(|error| self.with_operands(test, error));
        let failure = failure.or_else(|| snapshots::failure(&snapshots, &test.span));
        let failure = failure.map(|error| context.into_iter().fold(error, Error::note));
        let (failure, intended) = self.intentions.judge(&test.name, failure);
        let (name, seconds) = (test.name.clone(), start.elapsed().as_secs_f64());
        Ok((TestResult { name, failure, intended, printed, snapshots, seconds }, taken))
    }
}

/// Adds the functions that only tests can call.
pub(super) fn api(mut api: Api) -> Api {
    session::functions::define(&mut api);
    trace::define(&mut api);
    assertions::define(&mut api);
    snapshots::define(&mut api);
    api
}
