//! Notes what the rules decide in an increment, and finds where two runs part.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::{
    Runtime,
    engine::Moment,
    host::{Happening, Host, Record},
    pack::{Result, Text},
    tools::QueueEntry,
};

/// A rule that kept its changes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Decision {
    /// The step of the schedule.
    pub step: Text,
    /// The key of the rule's order.
    pub order: Text,
    /// The key of its condition.
    pub when: Option<Text>,
    /// The entity's orders just afterwards.
    pub queue: Vec<QueueEntry>,
}

/// The first entity for which two runs decided differently.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    /// When the increment began, in seconds.
    pub time: f64,
    /// The entity's kind.
    pub kind: Text,
    /// Its id.
    pub id: u32,
    /// Its label.
    pub name: Text,
    /// What was decided for it under the base, if anything.
    pub base: Option<Decision>,
    /// What was instead under the variant.
    pub variant: Option<Decision>,
}

struct Made {
    /// The kind's name and the id, since a mod may number the kinds otherwise.
    entity: (Text, u32),
    name: Text,
    /// The time, how many steps had begun, and how many turns in the last.
    moment: (f64, usize, usize),
    decision: Decision,
}

/// Those of one increment, in order.
#[derive(Default)]
pub(super) struct Decisions {
    start: f64,
    made: Vec<Made>,
}

impl Decisions {
    pub fn advance(&mut self, runtime: &mut Runtime, seconds: f64) -> Result<Vec<Record>> {
        *self = Self { start: runtime.time(), made: Vec::new() };
        let (mut steps, mut turns, mut read) = (0, 0, 0);
        runtime.advance_watched(seconds, &mut |host, moment| match moment {
            Moment::Began(_) => (steps, turns) = (steps + 1, 0),
            Moment::Turn(_) => turns += 1,
            Moment::Testing { .. } => read = host.records.len(),
            Moment::Ruled { .. } => {
                let made = |record| made(host, record, (host.world.time, steps, turns));
                self.made.extend(host.records[read..].iter().filter_map(made));
            }
            _ => {}
        })
    }

    pub fn first_difference(&self, variant: &Self) -> Option<Difference> {
        let [ours, theirs] = [self.first_unlike(variant), variant.first_unlike(self)];
        let swapped = theirs.map(|(made, counterpart)| (made, counterpart, Some(made)));
        let both = ours.map(|(made, counterpart)| (made, Some(made), counterpart)).into_iter();
        let (first, base, variant) = both
            .chain(swapped)
            .reduce(|one, other| if other.0.moment < one.0.moment { other } else { one })?;
        let [base, variant] = [base, variant].map(|made| Some(made?.decision.clone()));
        let ((kind, id), name) = (first.entity.clone(), first.name.clone());
        Some(Difference { time: self.start, kind, id, name, base, variant })
    }

    /// The first of these that the other run did not make, and what that made in the same step instead.
    fn first_unlike<'a>(&'a self, other: &'a Self) -> Option<(&'a Made, Option<&'a Made>)> {
        let key = |made: &'a Made| (&made.entity, &made.decision.step);
        let mut others = FxHashMap::<_, Vec<&Made>>::default();
        other.made.iter().rev().for_each(|made| others.entry(key(made)).or_default().push(made));
        let paired = |made| (made, others.get_mut(&key(made)).and_then(Vec::pop));
        self.made.iter().map(paired).find(|(made, counterpart)| {
            counterpart.is_none_or(|counterpart| counterpart.decision != made.decision)
        })
    }
}

fn made(host: &Host, record: &Record, moment: (f64, usize, usize)) -> Option<Made> {
    let Happening::Rule { pass: step, order, when, kept: true, .. } = record.what.clone() else {
        return None;
    };
    let entity = record.entity?;
    Some(Made {
        entity: (host.world.schema[entity.kind()].name.clone(), entity.id()),
        name: host.label(entity),
        moment,
        decision: Decision { step, order, when, queue: QueueEntry::queue(host, entity) },
    })
}
