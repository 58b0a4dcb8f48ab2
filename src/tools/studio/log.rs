//! The latest things that happened, in words.

use std::collections::VecDeque;

use indexmap::IndexMap;
use serde::Serialize;

use super::{
    scope::{address, description},
    timeline::Timeline,
};
use crate::{
    Happening, Record, Runtime,
    pack::{Entity, Text},
};

const KEPT: usize = 50_000;
const SHOWN: usize = 150;

#[derive(Default)]
pub(super) struct Log {
    entries: VecDeque<Entry>,
    /// How many have fallen off its start.
    forgotten: u64,
}

struct Entry {
    /// The first tick at which it had happened.
    tick: u32,
    time: f64,
    entity: Option<Entity>,
    sort: &'static str,
    text: Text,
}

/// An entry, with its repeats folded in.
#[derive(Serialize)]
pub(super) struct Line {
    tick: u32,
    first: f64,
    last: f64,
    count: u32,
    entity: Option<String>,
    label: Option<Text>,
    sort: &'static str,
    text: Text,
}

impl Log {
    pub fn add(&mut self, runtime: &Runtime, tick: u32, records: Vec<Record>) {
        for Record { time, entity, what } in records {
            if let Some((sort, text)) = words(runtime, what) {
                self.entries.push_back(Entry { tick, time, entity, sort, text: text.into() });
            }
        }
        let excess = self.entries.len().saturating_sub(KEPT);
        self.entries.drain(..excess);
        self.forgotten += excess as u64;
    }

    pub fn mark(&self) -> u64 {
        self.forgotten + self.entries.len() as u64
    }

    pub fn drop_from(&mut self, mark: u64) {
        self.entries.truncate(mark.saturating_sub(self.forgotten) as usize);
        self.forgotten = self.forgotten.min(mark);
    }

    pub fn drop_after(&mut self, tick: u32) {
        self.entries.truncate(self.entries.partition_point(|entry| entry.tick <= tick));
    }

    /// What had happened by the present, to one entity or to all, the latest first.
    pub fn lines(&self, timeline: &Timeline, only: Option<Entity>) -> Vec<Line> {
        let (runtime, tick) = (&timeline.present, timeline.tick);
        let mut lines = IndexMap::<_, Line, rustc_hash::FxBuildHasher>::default();
        let wanted =
            |entry: &&Entry| entry.tick <= tick && (only.is_none() || only == entry.entity);
        for entry in self.entries.iter().rev().filter(wanted) {
            let (key, has_room) = ((entry.entity, &entry.text), lines.len() < SHOWN);
            if let Some(line) = lines.get_mut(&key) {
                (line.count, line.first) = (line.count + 1, entry.time);
            } else if has_room {
                let line = Line {
                    tick: entry.tick,
                    first: entry.time,
                    last: entry.time,
                    count: 1,
                    entity: entry.entity.map(|entity| address(runtime, entity)),
                    label: entry.entity.map(|entity| timeline.label(entity)),
                    sort: entry.sort,
                    text: entry.text.clone(),
                };
                lines.insert(key, line);
            }
        }
        lines.into_values().collect()
    }
}

fn words(runtime: &Runtime, what: Happening) -> Option<(&'static str, String)> {
    let row = |catalogue, key: Text| {
        runtime.find(catalogue, key.clone()).map_or(key, |row| description(runtime, row))
    };
    Some(match what {
        Happening::Event { text, .. } => ("event", text.trim_end().into()),
        Happening::Rule { order, when, kept: true, diverted, .. } => {
            let when = when.map(|when| format!(" ({})", row("conditions", when)));
            let sort = if diverted { "diverted" } else { "rule" };
            (sort, format!("{}{}", row("orders", order), when.unwrap_or_default()))
        }
        Happening::Finished { action, target, failure } => {
            let details = [target, failure.clone()].into_iter().flatten();
            let parts = Vec::from_iter([row("actions", action)].into_iter().chain(details));
            (if failure.is_some() { "failed" } else { "done" }, parts.join(": "))
        }
        Happening::Resumed => ("resumed", "The parked queue came back".into()),
        Happening::Printed(text) => ("printed", text.to_string()),
        Happening::Fault(fault) => {
            let place = fault.error.span().map(|span| format!(" ({span})")).unwrap_or_default();
            ("fault", format!("{}{place}", fault.error.message()))
        }
        Happening::Rule { .. } | Happening::Worked { .. } => return None,
    })
}
