//! The options that are lengths of game time.

use clap::Args;
use watchbill::{Packs, parse_duration};

#[derive(Args)]
pub struct Length {
    /// How much game time to play, such as `90d` or `2 years` [default: the pack's `run_for`, or 1y]
    #[arg(long = "for", value_name = "TIME", value_parser = duration, allow_hyphen_values = true)]
    total: Option<f64>,
    #[command(flatten)]
    step: Step,
}

impl Length {
    /// That of the run, and of an increment.
    pub fn of(&self, packs: &Packs) -> (f64, f64) {
        (self.total.unwrap_or(packs.run_for()), self.step.of(packs))
    }
}

#[derive(Args)]
pub struct Step {
    /// The length of an increment [default: the pack's `step`, or 1d]
    #[arg(long, value_name = "TIME", value_parser = above_zero, allow_hyphen_values = true)]
    step: Option<f64>,
}

impl Step {
    pub fn of(&self, packs: &Packs) -> f64 {
        self.step.unwrap_or(packs.step())
    }
}

pub fn duration(text: &str) -> Result<f64, String> {
    parse_duration(text).map_err(|error| error.advice().unwrap_or(error.message()).into())
}

fn above_zero(text: &str) -> Result<f64, String> {
    let seconds = duration(text)?;
    if seconds > 0.0 { Ok(seconds) } else { Err("an increment must be longer than zero".into()) }
}
