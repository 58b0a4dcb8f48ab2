//! The results of tests, coverage and mutation, for a person to read.

use std::fmt::Write;

use watchbill::{
    printable,
    tools::{Coverage, FileCoverage, Mutation, Survivor, TestReport, TestResult},
};

use crate::text::{count, table};

/// How many characters of a mutant's text are shown.
const MOST_SHOWN: usize = 70;

pub fn lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    lines.into_iter().map(|line| printable(line.as_ref()) + "\n").collect()
}

pub fn diffs(test: &TestResult) -> String {
    lines(test.snapshots.iter().flat_map(|change| change.diff.lines()))
}

pub fn results(results: &TestReport) -> String {
    let mut text = String::new();
    for test in &results.tests {
        let name = printable(&test.name);
        if let Some(failure) = &test.failure {
            let _ =
                writeln!(text, "FAILED {name}\n{}{failure}\n{}", lines(&test.printed), diffs(test));
        } else if let Some(reason) = &test.intended {
            let _ = writeln!(text, "intended {name}: {}", printable(reason));
        } else if !test.snapshots.is_empty() {
            let files = test.snapshots.iter().map(|change| format!("wrote {}", change.file));
            let _ = writeln!(text, "{}{}", diffs(test), lines(files));
        }
    }
    text += &lines(results.orphans.iter().map(|file| format!("no test uses the snapshot {file}")));
    let _ = write!(text, "{} passed, {} failed", results.passed(), results.failed());
    if results.intended() > 0 {
        let _ = write!(text, ", {} failed as intended", results.intended());
    }
    text
}

/// Rounded down, so that only the whole is 100%.
fn percent(part: usize, whole: usize) -> String {
    let tenths = (part * 1000).checked_div(whole).unwrap_or(1000);
    format!("{}.{}%", tenths / 10, tenths % 10)
}

/// A table between empty lines, unless it has no rows.
fn spaced(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows = Vec::from_iter(rows);
    if rows.is_empty() { "\n".into() } else { format!("\n{}\n\n", table(headings, rows)) }
}

pub fn coverage(Coverage { lines, covered, files }: &Coverage) -> String {
    let row = |file: &FileCoverage| {
        let missed = file.missed().into_iter().map(|lines| match lines.into_inner() {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        });
        let (lines, missed) = (file.hits.len(), Vec::from_iter(missed).join(", "));
        vec![file.file.clone(), lines.to_string(), percent(file.covered(), lines), missed]
    };
    let partial = files.iter().filter(|file| file.covered() < file.hits.len());
    format!(
        "{}coverage: {}, {covered} of {} in {}",
        spaced(&["script", ">lines", ">covered", "missed"], partial.map(row)),
        percent(*covered, *lines),
        count(*lines, "line"),
        count(files.len(), "script"),
    )
}

pub fn mutation(Mutation { killed, survived, invalid, files }: &Mutation) -> String {
    let survivors = files.iter().flat_map(|file| {
        file.survivors
            .iter()
            .map(|it| format!("{}:{}:{}: {}", file.file, it.line, it.column, change(it)))
    });
    let rows = files.iter().filter(|file| !file.survivors.is_empty()).map(|file| {
        let all = file.killed + file.survivors.len();
        vec![file.file.clone(), all.to_string(), percent(file.killed, all)]
    });
    format!(
        "{}{}{}mutation: {}, {killed} of {} killed{}",
        if *survived > 0 { "\nNo test noticed these changes:\n" } else { "" },
        lines(survivors),
        spaced(&["file", ">mutants", ">killed"], rows),
        percent(*killed, killed + survived),
        count(killed + survived, "mutant"),
        if *invalid > 0 { format!("; {invalid} more did not load") } else { String::new() },
    )
}

fn change(Survivor { original, replacement, tests, .. }: &Survivor) -> String {
    let short = |code: &str| {
        let line = Vec::from_iter(code.split_whitespace()).join(" ");
        let more = if line.chars().count() > MOST_SHOWN { "..." } else { "" };
        format!("`{line:.MOST_SHOWN$}{more}`")
    };
    let unreached = if *tests == 0 { " (no test reaches it)" } else { "" };
    match replacement.is_empty() {
        true => format!("drop {}{unreached}", short(original)),
        false => format!("{} to {}{unreached}", short(original), short(replacement)),
    }
}
