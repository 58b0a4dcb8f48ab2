//! `watchbill explain`

pub mod report;

use std::path::PathBuf;

use clap::Args;
use watchbill::{Entity, Error, Result, Runtime, increments, tools};

use crate::{
    length::{Step, duration},
    options::Options,
    output,
    progress::Progress,
    text::Clock,
};

#[derive(Args)]
pub struct Explain {
    /// A scenario or a save, in RON or JSON [default: the pack's demo]
    world: Option<PathBuf>,
    /// Whom to explain: its kind, and its name or id
    #[arg(long, value_name = "KIND:NAME")]
    entity: String,
    /// Play so much game time first, such as `40d`
    #[arg(long, value_name = "TIME", value_parser = duration, allow_hyphen_values = true)]
    at: Option<f64>,
    #[command(flatten)]
    step: Step,
}

impl Explain {
    pub fn run(&self, options: &Options) -> Result<bool> {
        let mut runtime = options.runtime(None)?;
        options.load(&mut runtime, self.world.as_deref())?;
        let Some((kind, name)) = self.entity.split_once(':') else {
            let message = format!("`{}` does not say its kind: write `KIND:NAME`", self.entity);
            return Err(Error::new(message));
        };
        // The entity may be made on the way, but its kind can be checked before a long wait.
        runtime.all(kind)?;
        let step = self.step.of(runtime.packs());
        let increments = increments(self.at.unwrap_or_default(), step)?;
        let progress = Progress::new(increments.len(), "increments");
        for seconds in increments {
            runtime.advance(seconds)?;
            progress.tick();
        }
        drop(progress);

        let explanation = tools::explain(&runtime, find(&runtime, kind, name)?, step)?;
        options
            .print(&explanation, || report::describe(&explanation, Clock::of(runtime.packs())))?;
        explanation.faults().for_each(|fault| output::diagnose(&fault.to_error()));
        Ok(explanation.faults().next().is_none())
    }
}

fn find(runtime: &Runtime, kind: &str, name: &str) -> Result<Entity> {
    let by_id = |error| name.parse::<i64>().map_or(Err(error), |id| runtime.find(kind, id));
    runtime.find(kind, name).or_else(by_id)
}
