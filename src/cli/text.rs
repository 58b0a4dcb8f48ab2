//! Tables, lists, numbers and times, for a person to read.

use comfy_table::{CellAlignment, ContentArrangement, Table, presets};
use indicatif::HumanFloatCount;
use watchbill::{Packs, printable};

/// How many rows of a table are shown. `--json` has them all.
pub const MOST_ROWS: usize = 40;

/// A table under a title, or nothing if it has no rows.
pub fn section(
    title: &str,
    headings: &[&str],
    rows: impl ExactSizeIterator<Item = Vec<String>>,
) -> String {
    if rows.len() == 0 {
        return String::new();
    }
    let more = match rows.len().saturating_sub(MOST_ROWS) {
        0 => String::new(),
        more => format!("\n  and {more} more, which --json lists"),
    };
    format!("{title}\n{}{more}\n\n", table(headings, rows.take(MOST_ROWS)))
}

/// Columns under any headings. A heading that starts with `>` is of a column of numbers.
pub fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(120);
    if !headings.is_empty() {
        table.set_header(
            headings.iter().map(|heading| printable(heading.strip_prefix('>').unwrap_or(heading))),
        );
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

/// The first few items, with commas between, and how many more there are.
pub fn listed(items: impl ExactSizeIterator<Item = impl ToString>, most: usize) -> String {
    let more = (items.len() > most).then(|| format!("and {} more", items.len() - most));
    Vec::from_iter(items.take(most).map(|item| item.to_string()).chain(more)).join(", ")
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
