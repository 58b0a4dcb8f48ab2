//! A bar on standard error, for work that takes long.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::output;

/// Work that is over sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// It clears itself when it is dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(total: usize, things: &str) -> Self {
        let template = format!("{{wide_bar}} {{pos}}/{{len}} {things}, {{eta}} left");
        let style = ProgressStyle::with_template(&template).unwrap_or(ProgressStyle::default_bar());
        let bar = ProgressBar::hidden().with_style(style);
        bar.set_length(total as u64);
        Self(bar)
    }

    pub fn tick(&self) {
        self.reveal();
        self.0.inc(1);
    }

    /// For work whose size is known only once it has begun.
    pub fn set(&self, done: usize, total: usize) {
        self.reveal();
        self.0.set_length(total as u64);
        self.0.set_position(done as u64);
    }

    fn reveal(&self) {
        if self.0.is_hidden() && self.0.elapsed() > PATIENCE {
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
    }

    /// Prints a line above the bar.
    pub fn inform(&self, text: &str) {
        self.0.suspend(|| output::inform(text));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
