//! `watchbill check`

use std::path::PathBuf;

use clap::Args;
use watchbill::{Result, tools};

use crate::{options::Options, output, text::count};

#[derive(Args)]
pub struct Check {
    /// The pack or mod to check [default: those loaded]
    #[arg(value_name = "PACK")]
    checked: Option<PathBuf>,
    /// Also load this world, and find its rules that can never fire
    #[arg(long, value_name = "FILE")]
    world: Option<PathBuf>,
}

impl Check {
    pub fn run(&self, options: &Options) -> Result<bool> {
        let report = tools::check(options.packs(self.checked.as_deref()), self.world.as_deref())?;
        options.print(&report, || {
            report.errors.iter().chain(&report.warnings).for_each(output::diagnose);
            let errors = count(report.errors.len(), "error");
            format!("{errors}, {}", count(report.warnings.len(), "warning"))
        })?;
        Ok(report.errors.is_empty())
    }
}
