//! Results go to standard output, and everything else to standard error.

use std::{
    io::{ErrorKind, Write},
    time::Duration,
};

use comfy_table::{CellAlignment, ContentArrangement, Table, presets};
use indicatif::{HumanFloatCount, ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde::Serialize;
use watchbill::{Error, Packs, Result, printable};

/// How many rows of a table are shown. `--json` has them all.
pub const MOST_ROWS: usize = 40;

/// Prints a result. A reader that has closed the pipe has all that it wants.
pub fn result(text: &str) -> Result<()> {
    match writeln!(std::io::stdout(), "{text}") {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot print the result: {cause}")))
        }
        _ => Ok(()),
    }
}

pub fn json(value: &impl Serialize) -> Result<()> {
    result(&serde_json::to_string_pretty(value).map_err(|cause| Error::new(cause.to_string()))?)
}

pub fn inform(text: &str) {
    let _ = writeln!(std::io::stderr(), "{}", printable(text));
}

pub fn diagnose(error: &Error) {
    let _ = writeln!(anstream::stderr(), "{}\n", error.render(true));
}

pub fn warn(warnings: &[Error]) {
    warnings.iter().take(MOST_ROWS).for_each(diagnose);
    if warnings.len() > MOST_ROWS {
        inform(&format!("and {}", count(warnings.len() - MOST_ROWS, "more warning")));
    }
}

/// Columns under any headings. A heading that starts with `>` is of a column of numbers.
pub fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(120);
    if !headings.is_empty() {
        table.set_header(headings.iter().map(|heading| heading.trim_start_matches('>')));
    }
    table.add_rows(
        rows.into_iter().map(|row| row.iter().map(|cell| printable(cell)).collect::<Vec<_>>()),
    );
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((2, 0));
        if headings.get(index).is_some_and(|heading| heading.starts_with('>')) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

/// `1 test` or `2 tests`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// With commas between the thousands, and decimals only below that: `1,250,000` or `2.75`.
pub fn grouped(number: f64) -> String {
    let decimals = if number.abs() < 1e3 { 2 } else { 0 };
    let text = format!("{:.decimals$}", HumanFloatCount(number));
    if text == "-0" { "0".into() } else { text }
}

/// A bar that counts increments, and clears itself when it is dropped.
pub struct Progress(ProgressBar);

impl Progress {
    /// Work that is over sooner than this shows no bar.
    const PATIENCE: Duration = Duration::from_millis(300);

    pub fn new(increments: usize) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} increments, {eta} left");
        let bar = ProgressBar::hidden().with_style(style.unwrap_or(ProgressStyle::default_bar()));
        bar.set_length(increments as u64);
        Self(bar)
    }

    pub fn tick(&self) {
        if self.0.is_hidden() && self.0.elapsed() > Self::PATIENCE {
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.inc(1);
    }

    /// Prints a line above the bar.
    pub fn inform(&self, text: &str) {
        self.0.suspend(|| inform(text));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

/// The unit in which a game's times are shown.
#[derive(Clone, Copy)]
pub struct Clock {
    pub unit: &'static str,
    seconds: f64,
}

impl Clock {
    pub fn of(packs: &Packs) -> Self {
        let units = [("year", 31_536_000.0, 1.0), ("day", 86_400.0, 24.0)];
        let fitting = units.into_iter().find(|(_, seconds, parts)| packs.step() >= seconds / parts);
        let (unit, seconds, _) = fitting.unwrap_or(("second", 1.0, 1.0));
        Self { unit, seconds }
    }

    /// To a tenth of the unit.
    pub fn show(self, seconds: f64) -> String {
        ((seconds / self.seconds * 10.0).round() / 10.0).to_string()
    }

    /// To a thousandth of it.
    pub fn exact(self, seconds: f64) -> String {
        ((seconds / self.seconds * 1e3).round() / 1e3).to_string()
    }

    /// The number of the unit that a time falls in.
    pub fn whole(self, seconds: f64) -> f64 {
        (seconds / self.seconds).floor()
    }
}
