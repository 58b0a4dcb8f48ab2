//! What an import brought in, and what it did not.

use indexmap::IndexMap;
use serde::Serialize;

use super::ImportedGame;
use crate::{
    pack::{Error, Text},
    world::World,
};

/// The result of [`import`](super::import).
#[derive(Clone, Debug, Serialize)]
pub struct ImportReport {
    /// The game that was read.
    pub game: ImportedGame,
    /// How many entities of each kind the world has, queued orders and rules among them.
    pub imported: IndexMap<Text, usize>,
    /// The rows that are not in the world.
    pub left_out: Vec<Omission>,
    /// The rows that are, but with a value dropped or brought into range.
    pub changed: Vec<Omission>,
    /// The optional queries that could not be run, for want of a table or a column.
    pub warnings: Vec<Error>,
}

/// Rows of one query and one sort that had the same trouble.
#[derive(Clone, Debug, Serialize)]
pub struct Omission {
    /// The row of the `import` catalogue.
    pub query: Text,
    /// What the query calls these rows, such as the kind of an order. It may be empty.
    pub label: Text,
    /// The trouble.
    pub reason: String,
    /// How many rows had it.
    pub count: usize,
    /// What the rows stood for, or belonged to.
    pub subjects: Vec<OmissionSubject>,
}

/// An entity that an [`Omission`] concerns. It need not be in the world.
#[derive(Clone, Debug, Serialize)]
pub struct OmissionSubject {
    /// `kind:id`.
    pub entity: String,
    /// Its name, which may be empty.
    pub name: Text,
    /// How many of the rows were its own.
    pub count: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Outcome {
    LeftOut,
    Changed,
}

/// What befell a row.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Trouble {
    pub outcome: Outcome,
    pub query: Text,
    pub label: Text,
    pub reason: String,
}

#[derive(Default)]
pub(super) struct Tally(IndexMap<Trouble, IndexMap<(String, Text), usize>>);

impl Tally {
    pub fn add(&mut self, trouble: Trouble, entity: String, name: Text) {
        *self.0.entry(trouble).or_default().entry((entity, name)).or_default() += 1;
    }

    pub fn report(self, game: ImportedGame, world: &World, warnings: Vec<Error>) -> ImportReport {
        let (mut left_out, mut changed) = (Vec::new(), Vec::new());
        for (Trouble { outcome, query, label, reason }, subjects) in self.0 {
            let count = subjects.values().sum();
            let subject = |((entity, name), count)| OmissionSubject { entity, name, count };
            let subjects = subjects.into_iter().map(subject).collect();
            let list = if outcome == Outcome::LeftOut { &mut left_out } else { &mut changed };
            list.push(Omission { query, label, reason, count, subjects });
        }
        let schema = &world.schema;
        let imported = schema
            .kind_ids()
            .filter(|kind| schema[*kind].rows.is_none())
            .map(|kind| (schema[kind].name.clone(), world.members(kind).len()))
            .filter(|(_, count)| *count > 0)
            .collect();
        ImportReport { game, imported, left_out, changed, warnings }
    }
}
