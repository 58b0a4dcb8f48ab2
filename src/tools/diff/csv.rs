//! A comparison as a spreadsheet.

use super::Comparison;
use crate::pack::{Error, Result};

impl Comparison {
    /// A row for each run: the variant, the seed, each outcome, and the numbers of flips and faults.
    pub fn to_csv(&self) -> Result<String> {
        let outcomes = self.outcomes.keys().map(|key| as_text(key));
        let [first, last] =
            [["variant", "seed"], ["flips", "faults"]].map(|pair| pair.map(String::from));
        let mut rows = vec![Vec::from_iter(first.into_iter().chain(outcomes).chain(last))];
        for variant in &self.variants {
            for run in &variant.runs {
                let faults: u64 = run.faults.iter().map(|fault| fault.count).sum();
                let mut row = vec![as_text(&variant.name), or_empty(run.seed)];
                row.extend(self.outcomes.keys().map(|key| or_empty(run.outcome(key))));
                row.extend([run.flips.len().to_string(), faults.to_string()]);
                rows.push(row);
            }
        }
        let mut bytes = Vec::new();
        let mut writer = csv::Writer::from_writer(&mut bytes);
        let written = rows.iter().try_for_each(|row| writer.write_record(row));
        written.map_err(|cause| Error::foreign(&cause.to_string()))?;
        drop(writer);
        Ok(String::from_utf8_lossy(&bytes).into())
    }
}

fn or_empty(number: Option<impl ToString>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

/// A spreadsheet takes a cell for a formula, a number or a date by how it begins, quoted or not.
/// Where cells end at a `;` or a tab, it may also begin one after those.
fn as_text(text: &str) -> String {
    let guard = |part: &str| match part.starts_with(char::is_alphabetic) {
        true => part.to_string(),
        false => format!("'{part}"),
    };
    text.split_inclusive([';', '\t', '\r', '\n']).map(guard).collect()
}
