//! `watchbill test`

mod junit;
mod report;

use std::{
    env,
    path::{Path, PathBuf},
};

use clap::Args;
use watchbill::{
    Error, Pack, Result, Runtime,
    tools::{TestOptions, TestSuite, Watcher},
};

use crate::{options::Options, output, progress::Progress};

#[derive(Args)]
pub struct Test {
    /// The pack or mod whose tests to run [default: the last one loaded]
    #[arg(value_name = "PACK")]
    tested: Option<PathBuf>,
    /// Run only the tests whose file, name or case contains this
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Also run the tests of the packs that it builds on, to see what it broke
    #[arg(long)]
    base: bool,
    /// Show the lines of the pack's scripts that no test ran
    #[arg(long)]
    coverage: bool,
    /// Write the line coverage in LCOV's format
    #[arg(long, value_name = "FILE")]
    lcov: Option<PathBuf>,
    /// List the small changes to the pack that no test notices; with TEXT, only in files whose paths contain it
    #[arg(long, value_name = "TEXT", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    mutate: Option<String>,
    /// Write the snapshots that are new or have changed
    #[arg(long)]
    accept: bool,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Run again whenever a pack's file changes
    #[arg(long)]
    watch: bool,
}

impl Test {
    pub fn run(&self, options: &Options) -> Result<bool> {
        let in_ci =
            env::var_os("CI").is_some_and(|ci| !["", "0", "false"].iter().any(|no| ci == *no));
        if self.accept && in_ci {
            return Err(Error::new("snapshots are not written while `CI` is set"));
        }
        self.junit.iter().chain(&self.lcov).try_for_each(Runtime::check_save_path)?;
        match self.watch {
            true => self.keep_testing(options),
            false => self.test(&options.runtime(self.tested.as_deref())?, options),
        }
    }

    fn keep_testing(&self, options: &Options) -> Result<bool> {
        let mut watcher = Watcher::new()?;
        loop {
            let runtime = options.runtime(self.tested.as_deref());
            let folders = match &runtime {
                Ok(runtime) => runtime.packs().list().iter().filter_map(Pack::folder).collect(),
                Err(error) => Vec::from_iter(folder_at_fault(error)),
            };
            folders.into_iter().try_for_each(|folder| watcher.add(folder))?;
            if let Err(error) = runtime.and_then(|runtime| self.test(&runtime, options)) {
                output::diagnose(&error);
            }
            output::inform("waiting for a change; Ctrl-C stops");
            watcher.wait()?;
        }
    }

    fn test(&self, runtime: &Runtime, options: &Options) -> Result<bool> {
        let suite = self.suite(runtime)?;
        let results = if self.accept { suite.accept() } else { suite.run() }?;
        if results.tests.is_empty() {
            let note = "a test is a function named `test_...` in a `.rhai` file under `tests/`";
            output::diagnose(&Error::new("no test was found").note(note));
        }
        let show = |text: String| if options.json { Ok(()) } else { output::result(&text) };
        show(report::results(&results))?;
        if let Some(path) = &self.junit {
            output::file(path, &junit::xml(&results)?)?;
        }

        let coverage =
            (self.coverage || self.lcov.is_some()).then(|| suite.coverage()).transpose()?;
        if let Some(coverage) = &coverage {
            self.lcov.iter().try_for_each(|path| output::file(path, &coverage.lcov()))?;
            self.coverage.then(|| show(report::coverage(coverage))).transpose()?;
        }

        let files = self.mutate.as_ref().filter(|_| results.is_success());
        if self.mutate.is_some() && files.is_none() {
            output::inform("no mutant was tried, since the tests must pass first");
        }
        // The suite knows only of the snapshots that there were when the packs were loaded.
        let reloaded = match files.is_some() && self.accept {
            true => Some(self.suite(&options.runtime(self.tested.as_deref())?)?),
            false => None,
        };
        let suite = reloaded.unwrap_or(suite);
        let mutation = files.map(|files| {
            let progress = Progress::new(0, "mutants");
            suite.mutate(files, |done, total| progress.set(done, total))
        });
        let mutation = mutation.transpose()?;
        mutation.iter().try_for_each(|mutation| show(report::mutation(mutation)))?;

        if options.json {
            output::json(&serde_json::json!({
                "passed": results.passed(),
                "failed": results.failed(),
                "intended": results.intended(),
                "tests": results.tests,
                "orphans": results.orphans,
                "coverage": coverage,
                "mutation": mutation,
            }))?;
        }
        Ok(results.is_success())
    }

    fn suite(&self, runtime: &Runtime) -> Result<TestSuite> {
        let (pack, filter) = (self.tested.clone(), self.filter.clone().unwrap_or_default());
        TestSuite::new(runtime, &TestOptions { pack, filter, base: self.base })
    }
}

/// The folder of the pack that has the mistake which stops it from loading.
fn folder_at_fault(error: &Error) -> Option<&Path> {
    let folder = Path::new(error.span()?.file()).ancestors().find(|folder| Pack::is_at(folder))?;
    Some(if folder.as_os_str().is_empty() { Path::new(".") } else { folder })
}
