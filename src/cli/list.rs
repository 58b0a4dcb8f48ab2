//! `watchbill list`

use clap::Args;
use watchbill::{
    Result,
    tools::{self, ListedRow, written},
};

use crate::{options::Options, text::table};

#[derive(Args)]
pub struct List {
    /// `orders`, `conditions`, `actions`, `commands`, `settings`, `schedule`, `schema`, or one of the pack's own
    catalogue: String,
}

impl List {
    pub fn run(&self, options: &Options) -> Result<bool> {
        let rows = tools::list(&options.runtime(None)?, &self.catalogue)?;
        let headings = ["row", "field", "value", "set by"];
        options.print(&rows, || table(&headings, rows.iter().flat_map(lines))).map(|()| true)
    }
}

/// A line for each field that a pack set, and for each relative change. The first has the key.
fn lines(row: &ListedRow) -> Vec<Vec<String>> {
    let mut lines = Vec::new();
    let mut add = |path: &str, value, pack: &str| {
        let key = if lines.is_empty() { &row.key } else { "" };
        lines.push(vec![key.into(), path.into(), value, pack.into()]);
    };
    for field in &row.fields {
        let Some(pack) = &field.set_by else { continue };
        add(&field.path, written(&field.value), pack);
        for step in &field.changed_by {
            add("", format!("  {}", written(&step.wrote)), &step.pack);
        }
    }
    if lines.is_empty() { vec![vec![row.key.to_string()]] } else { lines }
}
