//! `watchbill run`

use std::path::PathBuf;

use clap::Args;
use watchbill::{
    Happening, Packs, Record, Result, Runtime, increments, parse_duration, tools::Summary,
};

use crate::{
    options::Options,
    output::{self, Clock, Progress},
    report,
};

#[derive(Args)]
pub struct Run {
    /// A scenario or a save, in RON or JSON [default: the pack's demo]
    world: Option<PathBuf>,
    #[command(flatten)]
    length: Length,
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

#[derive(Args)]
pub struct Length {
    /// How much game time to play, such as `90d` or `2 years` [default: the pack's `run_for`, or 1y]
    #[arg(long = "for", value_name = "TIME", value_parser = duration)]
    total: Option<f64>,
    /// The length of an increment [default: the pack's `step`, or 1d]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    step: Option<f64>,
}

impl Length {
    /// That of the run, and of an increment.
    pub fn of(&self, packs: &Packs) -> (f64, f64) {
        (self.total.unwrap_or(packs.run_for()), self.step.unwrap_or(packs.step()))
    }
}

pub fn duration(text: &str) -> Result<f64, &'static str> {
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
            take(runtime, records, &Progress::new(1));
        } else {
            let increments = increments(total, step)?;
            let progress = Progress::new(increments.len());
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
