//! Text that a test expects to stay as it is in a file.

use std::{fmt::Write, fs};

use serde::Serialize;
use similar::TextDiff;

use super::{
    TestSuite,
    discovery::Test,
    session::{Outcome, SESSION},
    trace,
};
use crate::{
    host::{Api, Host},
    pack::{Error, Pack, Result, Span, Value, bail},
};

const FOLDER: &str = "tests/snapshots/";
const ENDING: &str = ".snap";

/// A snapshot that has no file, or differs from it.
#[derive(Clone, Debug, Serialize)]
pub struct SnapshotChange {
    /// The file's path in its pack.
    pub file: String,
    /// Whether there was no such file.
    pub is_new: bool,
    /// From the file to what the test saw, as a unified diff.
    pub diff: String,
    /// Whether the file has now been written.
    pub accepted: bool,
    #[serde(skip)]
    text: String,
}

impl SnapshotChange {
    pub(super) fn write(&mut self, pack: &Pack) -> Result<()> {
        let Some(folder) = pack.folder() else {
            bail!("`{}` is not in a folder, so its snapshots cannot be written", pack.name());
        };
        let path = folder.join(&self.file);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, &self.text))
            .map_err(|cause| Error::io("write", &path, &cause))?;
        self.accepted = true;
        Ok(())
    }
}

pub(super) fn failure(changes: &[SnapshotChange], test: &Span) -> Option<Error> {
    let SnapshotChange { file, is_new, .. } = changes.iter().find(|change| !change.accepted)?;
    let error = Error::new(match is_new {
        true => format!("there is no snapshot `{file}`"),
        false => format!("the snapshot `{file}` differs"),
    });
    Some(error.help("if the change is right, run the test with `--accept`").at(test))
}

/// Editors and version control change the ends of lines and of files.
fn tidy(text: &str) -> String {
    let lines = text.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']).lines();
    lines.flat_map(|line| [line.trim_end_matches('\r'), "\n"]).collect()
}

impl TestSuite {
    /// The name of a test's first snapshot. No two cases share one, and none leaves the folder.
    fn stem(&self, test: &Test) -> String {
        let mut stem = format!("{}/{}", self.scripts.files[test.file].name, test.function);
        stem.extend(test.case.iter().map(|_| '@'));
        for byte in test.case.iter().flat_map(|case| case.bytes()) {
            match byte {
                b' ' => stem.push('-'),
                b'_' | b',' => stem.push(byte.into()),
                _ if byte.is_ascii_alphanumeric() => stem.push(byte.into()),
                _ => drop(write!(stem, "%{byte:02X}")),
            }
        }
        stem
    }

    fn snapshot_name(&self, test: &Test, index: usize) -> String {
        if index == 0 { self.stem(test) } else { format!("{}.{}", self.stem(test), index + 1) }
    }

    pub(super) fn changed_snapshots(
        &self,
        test: &Test,
        outcome: &Outcome,
    ) -> Result<Vec<SnapshotChange>> {
        let mut changes = Vec::new();
        for (index, text) in outcome.snapshots.iter().enumerate() {
            let file = format!("{FOLDER}{}{ENDING}", self.snapshot_name(test, index));
            let old = self.program().packs.list()[test.pack].read(&file)?;
            let (old, text) = (old.map(|source| tidy(&source.text)), tidy(text));
            if old.as_ref() != Some(&text) {
                let diff = TextDiff::from_lines(old.as_deref().unwrap_or_default(), &text);
                let diff = diff.unified_diff().header(&file, "this run").to_string();
                let is_new = old.is_none();
                changes.push(SnapshotChange { file, is_new, diff, accepted: false, text });
            }
        }
        Ok(changes)
    }

    /// `taken` counts each test's snapshots. One that stopped early may have had more to take.
    pub(super) fn orphans(&self, taken: &[Option<usize>]) -> Vec<String> {
        let is_used = |name: &str| {
            let mut own = self.tests.iter().zip(taken).filter(|(test, _)| test.pack == self.tested);
            own.any(|(test, taken)| match taken {
                Some(taken) => (0..*taken).any(|index| self.snapshot_name(test, index) == name),
                None => name
                    .strip_prefix(&self.stem(test))
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '@'])),
            })
        };
        let unused = self.pack().names(FOLDER, ENDING).filter(|name| !is_used(name));
        unused.map(|name| format!("{FOLDER}{name}{ENDING}")).collect()
    }
}

pub(super) fn define(api: &mut Api) {
    let take = |lines: Vec<String>| {
        SESSION.with(|session| session.snapshots.push(lines.join("\n")));
        Ok(())
    };
    api.writes(
        "assert_snapshot()",
        "Fails unless `trace()` is as in the test's [snapshot](testing.md#snapshots).",
        move |host: &mut Host| take(trace::lines(host)),
    );
    api.writes(
        "assert_snapshot(value)",
        "The same for any value. An array or a map has a line to each item.",
        move |host: &mut Host, value: Value| {
            take(match host.settled(&value)? {
                Value::List(items) => items.iter().map(|item| host.show(item)).collect(),
                Value::Map(map) => {
                    map.iter().map(|(key, item)| format!("{key}: {}", host.show(item))).collect()
                }
                other => vec![host.show(&other)],
            })
        },
    );
}
