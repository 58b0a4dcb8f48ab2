//! `watchbill run`

pub mod report;

use std::path::PathBuf;

use clap::Args;
use watchbill::{Happening, Record, Result, Runtime, increments, tools::Summary};

use crate::{length::Length, options::Options, output, progress::Progress, text::Clock};

#[derive(Args)]
pub struct Run {
    /// A scenario or a save, in RON or JSON [default: the pack's demo]
    world: Option<PathBuf>,
    #[command(flatten)]
    length: Length,
    /// Run just this step of the schedule, once, and leave the clock alone
    #[arg(long, value_name = "PASS", conflicts_with = "total")]
    only: Option<String>,
    /// Save the world afterwards: as JSON if the name ends in `.json`, else as RON
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Show the time taken by each pass, rule and script, and what stayed interpreted
    #[arg(long)]
    profile: bool,
}

impl Run {
    pub fn run(&self, options: &Options) -> Result<bool> {
        let mut runtime = options.runtime(None)?;
        options.load(&mut runtime, self.world.as_deref())?;
        // A long run must not end in the news that it cannot be saved.
        self.save.iter().try_for_each(Runtime::check_save_path)?;

        if self.profile {
            runtime.start_profile();
        }
        let mut summary = self.play(&mut runtime)?;
        summary.profile = runtime.take_profile();
        self.save.iter().try_for_each(|path| output::save(&runtime, path))?;
        let clock = Clock::of(runtime.packs());
        options.print(&summary, || report::describe(&summary, clock))?;
        report::diagnose_faults(summary.faults(), clock);
        Ok(summary.faults().len() == 0)
    }

    fn play(&self, runtime: &mut Runtime) -> Result<Summary> {
        let mut summary = Summary::new(runtime);
        let (total, step) = self.length.of(runtime.packs());
        let mut take = |runtime: &Runtime, records: Vec<Record>, progress: &Progress| {
            for record in &records {
                if let Happening::Printed(text) = &record.what {
                    progress.inform(text);
                }
            }
            summary.add(runtime, records);
        };
        if let Some(pass) = &self.only {
            let records = runtime.run_pass(pass, step)?;
            take(runtime, records, &Progress::new(1, "steps"));
        } else {
            let increments = increments(total, step)?;
            let progress = Progress::new(increments.len(), "increments");
            for seconds in increments {
                let records = runtime.advance(seconds)?;
                take(runtime, records, &progress);
                progress.tick();
            }
        }
        summary.finish(runtime);
        Ok(summary)
    }
}
