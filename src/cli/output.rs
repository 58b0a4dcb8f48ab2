//! Results go to standard output, and everything else to standard error.

use std::io::{ErrorKind, Write};

use comfy_table::{CellAlignment, ContentArrangement, Table, presets};
use serde::Serialize;
use watchbill::{Error, Result, printable};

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

/// Columns under a heading. A heading that starts with `>` is of a column of numbers.
pub fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(120);
    table.set_header(headings.iter().map(|heading| heading.trim_start_matches('>')));
    table.add_rows(
        rows.into_iter().map(|row| row.iter().map(|cell| printable(cell)).collect::<Vec<_>>()),
    );
    for (column, heading) in table.column_iter_mut().zip(headings) {
        column.set_padding((2, 0));
        if heading.starts_with('>') {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

/// `1 test` or `2 tests`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
