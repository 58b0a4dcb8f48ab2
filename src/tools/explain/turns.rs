//! What an explanation is made of.

use std::fmt;

use serde::Serialize;

use crate::{
    host::{Fault, Happening, Host},
    pack::{Entity, FieldId, QueueFields, Stage, Text},
    script::probe::Account,
};

/// What came of one entity in one increment, and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Explanation {
    /// The gist, in a sentence or two.
    pub answer: String,
    /// The entity's kind.
    pub kind: Text,
    /// Its id.
    pub id: u32,
    /// Its label.
    pub name: Text,
    /// When the increment begins, in seconds.
    pub start: f64,
    /// When it ends.
    pub end: f64,
    /// Its orders at the start.
    pub queue_before: Vec<QueueEntry>,
    /// Its orders at the end.
    pub queue_after: Vec<QueueEntry>,
    /// Those that are then waiting for a diversion to end.
    pub parked_after: Vec<QueueEntry>,
    /// Whether it was deleted.
    pub deleted: bool,
    /// The steps that are for its kind, and any other that touched it, in order.
    pub steps: Vec<StepTurn>,
}

/// One order in a queue.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct QueueEntry {
    /// The key of its move action.
    pub action: Text,
    /// The label of its target.
    pub target: Option<Text>,
    /// Whether the entity is unable to move for it.
    pub stalled: bool,
}

impl QueueEntry {
    pub(crate) fn queue(host: &Host, entity: Entity) -> Vec<Self> {
        Self::list(host, entity, |fields| fields.queue)
    }

    pub(super) fn list(host: &Host, entity: Entity, list: fn(QueueFields) -> FieldId) -> Vec<Self> {
        let world = &host.world;
        let fields = world.schema[entity.kind()].queue.filter(|_| world.holds(entity));
        let entry = |order: &Entity| {
            let (action, target) = host.heading(*order);
            Self { action, target, stalled: world.stage(*order) == Stage::Stalled }
        };
        fields.into_iter().flat_map(|fields| world.list(entity, list(fields))).map(entry).collect()
    }
}

impl fmt::Display for QueueEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.action)?;
        self.target.iter().try_for_each(|target| write!(f, " {target}"))
    }
}

/// The entity's part in one step of the schedule.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct StepTurn {
    /// The step's name.
    pub step: Text,
    /// How many times running the step went just this way.
    pub times: u32,
    /// Why the step passed it by, if it did.
    pub skipped: Option<Skip>,
    /// Each of its rules, in order.
    pub rules: Vec<RuleTurn>,
    /// What happened to it outside any rule.
    pub notes: Vec<Happening>,
    /// Its orders after the step, if they changed.
    pub queue: Option<Vec<QueueEntry>>,
}

/// Why a step passed an entity by.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "why", rename_all = "snake_case")]
pub enum Skip {
    /// The increment reaches no multiple of the step's `every`.
    NotDue {
        /// That interval, in seconds.
        every: f64,
    },
    /// The game does the step's work itself.
    LeftToGame,
    /// The step's `when` did not hold.
    When(Account),
    /// The step's `visit` left it out.
    NotVisited,
    /// The pass ended before its turn.
    PassEnded {
        /// The label of the entity in whose turn it did.
        by: Option<Text>,
    },
    /// The step's `select` did not hold.
    Select(Account),
    /// Its list is empty, or all dormant.
    NoRules,
    /// It is diverted, and has no rule that may interrupt.
    Diverted {
        /// The priority of the rule that diverted it.
        by: i64,
    },
}

/// What came of one rule.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RuleTurn {
    /// Its priority.
    pub priority: i64,
    /// The key of its order.
    pub order: Text,
    /// The key of its condition.
    pub when: Option<Text>,
    /// What came of it.
    #[serde(flatten)]
    pub fate: Fate,
    /// How its condition's script went, if that ran.
    pub condition: Option<Account>,
    /// How its order's script went, if that ran.
    pub body: Option<Account>,
    /// What happened meanwhile, to anyone.
    pub notes: Vec<Happening>,
}

/// What can come of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "fate", rename_all = "snake_case")]
pub enum Fate {
    /// Its order ran, and kept its changes.
    Kept,
    /// Its order ran, and gave `false`.
    Declined,
    /// Its condition does not hold.
    ConditionFalse,
    /// A script failed, and the rule was undone.
    Fault,
    /// No loaded pack has its order or its condition.
    Dormant,
    /// It may not interrupt the diversion.
    Diverted,
    /// The step passed the entity by.
    Skipped,
    /// An earlier rule ended the scan, by the step's `stop`.
    Stopped {
        /// That rule's priority.
        by: i64,
    },
    /// A script ended the scan or the pass.
    Ended,
    /// An earlier fault ended the scan.
    AfterFault,
    /// It was deleted before its turn, or its entity was.
    Deleted,
}

impl Explanation {
    /// The scripts that failed for the entity.
    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        let notes = self
            .steps
            .iter()
            .flat_map(|step| step.rules.iter().flat_map(|rule| &rule.notes).chain(&step.notes));
        notes.filter_map(
            |note| if let Happening::Fault(fault) = note { Some(&**fault) } else { None },
        )
    }
}
