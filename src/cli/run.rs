//! `watchbill run`

use std::{path::PathBuf, time::Duration};

use clap::Args;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use watchbill::{Happening, Record, Result, Runtime, increments, parse_duration, tools::Summary};

use crate::{
    options::Options,
    output::{self, Clock},
    report,
};

/// A run that is over sooner than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(300);

#[derive(Args)]
pub struct Run {
    /// A scenario or a save, in RON or JSON [default: the pack's demo]
    world: Option<PathBuf>,
    /// How much game time to play, such as `90d` or `2 years` [default: the pack's `run_for`, or 1y]
    #[arg(long = "for", value_name = "TIME", value_parser = duration)]
    total: Option<f64>,
    /// The length of an increment [default: the pack's `step`, or 1d]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    step: Option<f64>,
    /// Run just this step of the schedule, once, and leave the clock alone
    #[arg(long, value_name = "PASS")]
    only: Option<String>,
    /// Save the world afterwards: as JSON if the name ends in `.json`, else as RON
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Show the time taken by each pass, rule and script, and what stayed interpreted
    #[arg(long)]
    profile: bool,
}

fn duration(text: &str) -> Result<f64, &'static str> {
    parse_duration(text)
        .map_err(|_| "write a number and a unit, such as `90s`, `30min`, `36h`, `5d` or `1y`")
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
        self.save.iter().try_for_each(|path| runtime.save_file(path))?;
        let clock = Clock::of(runtime.packs());
        if options.json {
            output::json(&summary)
        } else {
            output::result(&report::describe(&summary, clock))
        }?;
        report::diagnose_faults(&summary, clock);
        Ok(summary.faults().len() == 0)
    }

    fn play(&self, runtime: &mut Runtime) -> Result<Summary> {
        let mut summary = Summary::new(runtime);
        let progress = ProgressBar::hidden();
        let step = self.step.unwrap_or(runtime.packs().step());
        let mut take = |runtime: &Runtime, records: Vec<Record>| {
            for record in &records {
                if let Happening::Printed(text) = &record.what {
                    progress.suspend(|| output::inform(text));
                }
            }
            summary.add(runtime, records);
        };
        if let Some(pass) = &self.only {
            let records = runtime.run_pass(pass, step)?;
            take(runtime, records);
        } else {
            let increments = increments(self.total.unwrap_or(runtime.packs().run_for()), step)?;
            progress.set_length(increments.len() as u64);
            progress.set_style(
                ProgressStyle::with_template("{wide_bar} {pos}/{len} increments, {eta} left")
                    .unwrap_or(ProgressStyle::default_bar()),
            );
            let mut shown = false;
            for seconds in increments {
                let records = runtime.advance(seconds)?;
                take(runtime, records);
                if !shown && progress.elapsed() > PATIENCE {
                    progress.set_draw_target(ProgressDrawTarget::stderr());
                    shown = true;
                }
                progress.inc(1);
            }
        }
        progress.finish_and_clear();
        summary.finish(runtime);
        Ok(summary)
    }
}
