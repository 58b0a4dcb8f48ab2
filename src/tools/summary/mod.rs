//! Folds a run's records into what a designer wants to know.

mod flips;
mod outcomes;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Serialize, Serializer};

pub use self::{flips::Flip, outcomes::OutcomeSummary};
use self::{
    flips::Flips,
    outcomes::{Gauge, Increment},
};
use crate::{
    Runtime,
    host::{Fault, Happening, Profile, Record},
    pack::{Entity, Text, Work},
    tools::QueueEntry,
};

/// The bytes of events that a summary tells apart. Later ones are only counted, by kind.
const MAX_EVENTS: usize = 128 << 20;

type Folded<K, V> = IndexMap<K, V, FxBuildHasher>;

/// What a run came to.
#[derive(Debug, Default, Serialize)]
pub struct Summary {
    /// The time when it began, in seconds.
    pub start: f64,
    /// The time when it ended.
    pub end: f64,
    /// Whether the schedule moves entities. If not, none has a distance or idle time.
    pub travels: bool,
    #[serde(serialize_with = "values")]
    entities: Folded<Entity, EntitySummary>,
    #[serde(serialize_with = "values")]
    rules: Folded<(Text, Text, Option<Text>), RuleSummary>,
    #[serde(serialize_with = "values")]
    events: Folded<(Option<Entity>, Text, Text), EventSummary>,
    #[serde(serialize_with = "values")]
    faults: Folded<(String, String), FaultSummary>,
    /// What the pack's outcomes came to, once the summary is finished.
    pub outcomes: Vec<OutcomeSummary>,
    /// If a series was asked for, the start and the end of each increment.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub times: Vec<f64>,
    /// The entities that went back and forth between orders, once the summary is finished.
    pub flips: Vec<Flip>,
    #[serde(skip)]
    flipping: Flips,
    #[serde(skip)]
    event_bytes: usize,
    /// Where the time went, if the run was profiled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile: Option<Profile>,
}

/// What one entity with a queue did.
#[derive(Debug, Default, Serialize)]
pub struct EntitySummary {
    /// Its kind.
    pub kind: Text,
    /// Its id.
    pub id: u32,
    /// Its label.
    pub name: Text,
    /// How many orders of each move action it carried out.
    pub done: IndexMap<Text, u64>,
    /// How many orders failed.
    pub failed: u64,
    /// How many times a rule kept its changes.
    pub rules_kept: u64,
    /// How many of those diverted it.
    pub diversions: u64,
    /// How far it travelled.
    pub distance: f64,
    /// Seconds in which it got no further with any order.
    pub idle: f64,
    /// The system that it ended in.
    pub system: Option<Text>,
    /// The orders that it had left.
    pub queue: Vec<String>,
    /// Whether it ended unable to move.
    pub stalled: bool,
    /// Whether it was deleted.
    pub deleted: bool,
}

/// How one pairing of order and condition fared in one pass, over all entities.
#[derive(Debug, Serialize)]
pub struct RuleSummary {
    /// The step of the schedule.
    pub pass: Text,
    /// The order's key.
    pub order: Text,
    /// The condition's key.
    pub when: Option<Text>,
    /// How many times the order ran.
    pub fired: u64,
    /// How many times it kept its changes.
    pub kept: u64,
}

/// One event, with its repeats folded in.
#[derive(Debug, Serialize)]
pub struct EventSummary {
    /// Its row in the `events` catalogue.
    pub kind: Text,
    /// What the player reads.
    pub text: Text,
    /// How many times it was logged.
    pub count: u64,
    /// When it first was.
    pub first: f64,
    /// When it last was.
    pub last: f64,
}

/// One fault, with its repeats folded in.
#[derive(Clone, Debug, Serialize)]
pub struct FaultSummary {
    /// The first time that it happened.
    #[serde(flatten)]
    pub fault: Fault,
    /// When that was.
    pub first: f64,
    /// How many times it happened.
    pub count: u64,
    /// Everyone that it happened to.
    pub subjects: indexmap::IndexSet<String>,
}

fn values<K, V: Serialize, S: Serializer>(
    map: &Folded<K, V>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(map.values())
}

impl Summary {
    /// Begins a summary of the run that is about to start.
    pub fn new(runtime: &Runtime) -> Self {
        let travels =
            runtime.packs().schedule.steps.iter().any(|step| matches!(step.work, Work::CarryOut));
        let mut summary =
            Self { travels, start: runtime.time(), end: runtime.time(), ..Self::default() };
        summary.gauge(runtime, |gauge, outcomes| *outcomes = gauge.start());
        summary.add(runtime, Vec::new());
        summary
    }

    /// The same, keeping each outcome's value at the start and after every increment.
    pub fn with_series(runtime: &Runtime) -> Self {
        let mut summary = Self::new(runtime);
        summary.sample(runtime);
        summary
    }

    fn sample(&mut self, runtime: &Runtime) {
        self.gauge(runtime, |gauge, outcomes| gauge.read(outcomes));
        self.outcomes.iter_mut().for_each(|outcome| outcome.series.push(outcome.value));
        self.times.push(runtime.time());
    }

    fn gauge(
        &mut self,
        runtime: &Runtime,
        work: impl FnOnce(&mut Gauge, &mut Vec<OutcomeSummary>),
    ) {
        let mut gauge = Gauge { runtime, faults: Vec::new() };
        work(&mut gauge, &mut self.outcomes);
        gauge.faults.into_iter().for_each(|fault| self.fold(fault));
    }

    /// Takes in the records of one increment.
    pub fn add(&mut self, runtime: &Runtime, records: Vec<Record>) {
        let world = &runtime.host.world;
        let elapsed = world.time - std::mem::replace(&mut self.end, world.time);
        for kind in world.schema.kind_ids().filter(|kind| world.schema[*kind].queue.is_some()) {
            for entity in world.all(kind) {
                let (kind, id) = (&world.schema[kind].name, entity.id());
                let new = || EntitySummary {
                    kind: kind.clone(),
                    id,
                    name: runtime.label(entity),
                    ..EntitySummary::default()
                };
                self.entities.entry(entity).or_insert_with(new).idle +=
                    if self.travels { elapsed } else { 0.0 };
            }
        }
        let increment = Increment::new(elapsed, &records);
        self.flipping.add(runtime, &records);
        records.into_iter().for_each(|record| self.fold(record));
        self.gauge(runtime, |gauge, outcomes| gauge.add(outcomes, &increment));
        if !self.times.is_empty() {
            self.sample(runtime);
        }
    }

    fn fold(&mut self, Record { time, entity, what }: Record) {
        let mut nobody = EntitySummary::default();
        let actor = entity.and_then(|entity| self.entities.get_mut(&entity)).unwrap_or(&mut nobody);
        match what {
            Happening::Event { kind, text } => {
                let mut key = (entity, kind.clone(), text);
                if self.event_bytes > MAX_EVENTS && !self.events.contains_key(&key) {
                    (key.0, key.2) = (None, "(more than a summary can list)".into());
                }
                let text = key.2.clone();
                let event = self.events.entry(key).or_insert_with(|| {
                    self.event_bytes += size_of::<EventSummary>() + text.len();
                    EventSummary { kind, text, count: 0, first: time, last: time }
                });
                (event.count, event.last) = (event.count + 1, time);
            }
            Happening::Rule { pass, order, when, kept, diverted } => {
                let rule = self.rules.entry((pass.clone(), order.clone(), when.clone()));
                let rule = rule.or_insert(RuleSummary { pass, order, when, fired: 0, kept: 0 });
                rule.fired += 1;
                rule.kept += u64::from(kept);
                actor.rules_kept += u64::from(kept);
                actor.diversions += u64::from(diverted);
            }
            Happening::Worked { seconds, distance, .. } => {
                actor.idle -= seconds;
                actor.distance += distance;
            }
            Happening::Finished { action, failure: None, .. } => {
                *actor.done.entry(action).or_default() += 1
            }
            Happening::Finished { .. } => actor.failed += 1,
            Happening::Fault(fault) => {
                let place =
                    fault.error.span().map(|span| format!("{}{:?}", span.file(), span.range()));
                let folded = self.faults.entry((
                    place.unwrap_or_else(|| fault.error.message().into()),
                    fault.during.clone(),
                ));
                let subject = fault.subject.clone();
                let folded = folded.or_insert(FaultSummary {
                    fault: *fault,
                    first: time,
                    count: 0,
                    subjects: Default::default(),
                });
                folded.count += 1;
                folded.subjects.extend(subject);
            }
            Happening::Resumed | Happening::Printed(_) => {}
        }
    }

    /// Notes how each entity ended up.
    pub fn finish(&mut self, runtime: &Runtime) {
        if self.times.is_empty() {
            self.gauge(runtime, |gauge, outcomes| gauge.read(outcomes));
        }
        self.flips = self.flipping.found();
        let world = &runtime.host.world;
        for (&entity, summary) in &mut self.entities {
            // Sums of floats leave crumbs, and a deleted entity's last increment is not counted.
            summary.idle = summary.idle.max(0.0).round();
            let Some(entity) = world.find(entity) else {
                summary.deleted = true;
                continue;
            };
            summary.name = runtime.label(entity);
            summary.system = world.system_of(entity).map(|system| runtime.label(system));
            let queue = QueueEntry::queue(&runtime.host, entity);
            summary.stalled = queue.first().is_some_and(|first| first.stalled);
            summary.queue = queue.iter().map(ToString::to_string).collect();
        }
    }

    /// The entities that have queues.
    pub fn entities(&self) -> impl ExactSizeIterator<Item = &EntitySummary> {
        self.entities.values()
    }

    /// The rules that fired, in the order that they first did.
    pub fn rules(&self) -> impl ExactSizeIterator<Item = &RuleSummary> {
        self.rules.values()
    }

    /// The events, in the order that they were first logged.
    pub fn events(&self) -> impl ExactSizeIterator<Item = &EventSummary> {
        self.events.values()
    }

    /// The scripts that failed.
    pub fn faults(&self) -> impl ExactSizeIterator<Item = &FaultSummary> {
        self.faults.values()
    }
}
