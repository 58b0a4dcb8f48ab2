//! `watchbill test`

use std::path::PathBuf;

use clap::Args;
use watchbill::{Error, Result, printable, tools};

use crate::{options::Options, output};

#[derive(Args)]
pub struct Test {
    /// The pack or mod whose tests to run [default: the last one loaded]
    #[arg(value_name = "PACK")]
    tested: Option<PathBuf>,
    /// Run only the tests whose file or name contains this
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
}

impl Test {
    pub fn run(&self, options: &Options) -> Result<bool> {
        let runtime = options.runtime(self.tested.as_deref())?;
        let results = tools::run_tests(
            &runtime,
            self.tested.as_deref(),
            self.filter.as_deref().unwrap_or_default(),
        )?;
        let failed = results.iter().filter(|result| result.failure.is_some()).count();
        let passed = results.len() - failed;
        if results.is_empty() {
            let error = Error::new("no test was found");
            output::diagnose(
                &error
                    .note("a test is a function named `test_...` in a `.rhai` file under `tests/`"),
            );
        }
        if options.json {
            output::json(
                &serde_json::json!({ "passed": passed, "failed": failed, "tests": results }),
            )?;
        } else {
            for result in &results {
                let Some(failure) = &result.failure else { continue };
                output::result(&format!("FAILED {}", printable(&result.name)))?;
                result.printed.iter().try_for_each(|line| output::result(&printable(line)))?;
                output::result(&format!("{failure}\n"))?;
            }
            output::result(&format!("{passed} passed, {failed} failed"))?;
        }
        Ok(failed == 0 && passed > 0)
    }
}
