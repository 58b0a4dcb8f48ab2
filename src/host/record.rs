//! What happened during a run, for a game or a tool to read.

use serde::Serialize;

use super::Host;
use crate::pack::{Entity, Error, ErrorKind, Text, clipped};

/// One thing that happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// When, in seconds of game time.
    pub time: f64,
    /// To whom, if to anyone. The entity may since have been deleted.
    pub entity: Option<Entity>,
    /// What.
    pub what: Happening,
}

/// The things that a run reports. Rows are named by their keys.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "what", content = "details", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Happening {
    /// A script logged an event for the player.
    Event {
        /// Its row in the `events` catalogue.
        kind: Text,
        /// What the player reads.
        text: Text,
    },
    /// A rule's condition held, or it had none, and its order ran.
    Rule {
        /// The step of the schedule.
        pass: Text,
        /// The rule's order.
        order: Text,
        /// The rule's condition.
        when: Option<Text>,
        /// Whether the order kept its changes.
        kept: bool,
        /// Whether it replaced the queue.
        diverted: bool,
    },
    /// Time went into the order at the head of the queue.
    Worked {
        /// The order's move action.
        action: Text,
        /// For how long.
        seconds: f64,
        /// How far the entity went meanwhile.
        distance: f64,
    },
    /// An order left the queue, done or failed.
    Finished {
        /// The order's move action.
        action: Text,
        /// The label of its target.
        target: Option<Text>,
        /// Why it failed, if it did.
        failure: Option<Text>,
    },
    /// A parked queue came back.
    Resumed,
    /// A script called `print` or `debug`.
    Printed(Text),
    /// A script failed, and its changes were undone.
    Fault(Box<Fault>),
}

/// A script's failure.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fault {
    /// The cause and its place.
    pub error: Error,
    /// What was running, such as ``rule 1 of `standing` (`patrol`)``.
    pub during: String,
    /// For whom, such as ``ship `Beagle` ``.
    pub subject: Option<String>,
}

impl Fault {
    pub(crate) fn new(host: &Host, subject: Option<Entity>, during: String, error: Error) -> Self {
        let name = |entity: Entity| {
            format!("{} `{}`", host.world.schema[entity.kind()].name, host.label(entity))
        };
        Self { error: error.of(ErrorKind::Script), during, subject: subject.map(name).map(clipped) }
    }

    /// The error, with a note of what was running and for whom.
    pub fn to_error(&self) -> Error {
        let subject =
            self.subject.as_ref().map(|subject| format!(", for {subject}")).unwrap_or_default();
        self.error.clone().note(format!("in {}{subject}", self.during))
    }
}
