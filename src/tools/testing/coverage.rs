//! Which lines of a pack's scripts its tests run.

use std::{collections::BTreeMap, fmt::Write, ops::RangeInclusive};

use serde::Serialize;

use super::{TestSuite, probes::Code};
use crate::pack::Result;

/// The line coverage of a pack's scripts.
#[derive(Clone, Debug, Serialize)]
pub struct Coverage {
    /// How many lines begin a statement.
    pub lines: usize,
    /// How many of those ran.
    pub covered: usize,
    /// Every file under `rules/`, by name.
    pub files: Vec<FileCoverage>,
}

/// The line coverage of one script.
#[derive(Clone, Debug, Serialize)]
pub struct FileCoverage {
    /// Its name, as errors give it.
    pub file: String,
    /// Each line that begins a statement, and how often it ran.
    pub hits: BTreeMap<usize, u64>,
}

impl FileCoverage {
    /// How many lines ran.
    pub fn covered(&self) -> usize {
        self.hits.values().filter(|count| **count > 0).count()
    }

    /// The stretches of lines in which nothing ran.
    pub fn missed(&self) -> Vec<RangeInclusive<usize>> {
        let lines = Vec::from_iter(&self.hits);
        let stretches = lines.split(|(_, count)| **count > 0);
        stretches.filter_map(|lines| Some(*lines.first()?.0..=*lines.last()?.0)).collect()
    }
}

impl Coverage {
    /// As an LCOV tracefile.
    pub fn lcov(&self) -> String {
        let mut text = String::new();
        for file in &self.files {
            let _ = writeln!(text, "SF:{}", file.file);
            for (line, count) in &file.hits {
                let _ = writeln!(text, "DA:{line},{count}");
            }
            let _ = writeln!(text, "LF:{}\nLH:{}\nend_of_record", file.hits.len(), file.covered());
        }
        text
    }
}

impl TestSuite {
    /// Runs the tests again, to see which lines of the pack's own scripts they reach.
    pub fn coverage(&self) -> Result<Coverage> {
        let reach = self.reach()?;
        let measure = |code: &Code| {
            let mut hits = BTreeMap::<_, u64>::new();
            for probe in code.probes.clone() {
                let count = reach.hits.iter().filter_map(|hits| Some(hits.get(&probe)?.count));
                let most = hits.entry(reach.statements[probe].line_and_column().0).or_default();
                *most = count.sum::<u64>().max(*most);
            }
            FileCoverage { file: code.span.file().into(), hits }
        };
        let own = reach.code.iter().filter(|code| code.is_script && self.owns(&code.span));
        let mut files: Vec<_> = own.map(measure).collect();
        files.sort_by(|one, other| one.file.cmp(&other.file));
        let lines = files.iter().map(|file| file.hits.len()).sum();
        Ok(Coverage { lines, covered: files.iter().map(FileCoverage::covered).sum(), files })
    }
}
