//! Measures the outcomes that a pack declares, as a run goes on.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::{
    Runtime,
    host::{Fault, Happening, Record},
    pack::{Entity, Measure, Over, Text},
    script::Outcome,
    world::World,
};

/// What one outcome came to.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct OutcomeSummary {
    /// Its row in the `outcomes` catalogue.
    pub key: Text,
    /// Its label.
    pub description: Text,
    /// Its value, or nothing if its script has failed.
    pub value: Option<f64>,
    /// If a series was asked for, its value at each of the summary's `times`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub series: Vec<Option<f64>>,
    /// What the script gave at the start, for a change.
    #[serde(skip)]
    at_start: Option<f64>,
}

impl Outcome {
    /// Those that its script runs for. With no kind it runs once, for no one.
    pub(in crate::tools) fn subjects(&self, world: &World) -> impl Iterator<Item = Option<Entity>> {
        let each = self.each.into_iter().flat_map(|kind| world.all(kind).map(Some));
        each.chain(self.each.is_none().then_some(None))
    }
}

/// One increment, as far as a sum depends on it.
pub(super) struct Increment {
    seconds: f64,
    /// How long each entity worked at its orders, and how far it went.
    worked: FxHashMap<Entity, (f64, f64)>,
}

impl Increment {
    pub fn new(seconds: f64, records: &[Record]) -> Self {
        let mut worked = FxHashMap::<_, (f64, f64)>::default();
        for record in records {
            if let (Some(entity), Happening::Worked { seconds, distance, .. }) =
                (record.entity, &record.what)
            {
                let sums = worked.entry(entity).or_default();
                *sums = (sums.0 + seconds, sums.1 + distance);
            }
        }
        Self { seconds, worked }
    }

    fn weight(&self, over: Over, subject: Option<Entity>) -> f64 {
        let worked = || subject.and_then(|one| self.worked.get(&one).copied()).unwrap_or_default();
        match over {
            Over::Increments => f64::from(self.seconds > 0.0),
            Over::Time => self.seconds,
            Over::Distance => worked().1,
            // Sums of floats leave crumbs.
            Over::Idle => {
                Some(self.seconds - worked().0).filter(|idle| *idle > 1e-6).unwrap_or(0.0)
            }
        }
    }
}

/// Reads the outcomes of one world, and gathers the faults of their scripts.
pub(super) struct Gauge<'a> {
    pub runtime: &'a Runtime,
    pub faults: Vec<Record>,
}

impl Gauge<'_> {
    fn total(&mut self, outcome: &Outcome, weight: impl Fn(Option<Entity>) -> f64) -> Option<f64> {
        let Runtime { program, host, .. } = self.runtime;
        let mut total = 0.0;
        for subject in outcome.subjects(&host.world) {
            let weight = weight(subject);
            match if weight > 0.0 { program.measure(host, outcome, subject) } else { Ok(0.0) } {
                Ok(value) => total += value * weight,
                Err(error) => {
                    let fault =
                        Fault::new(host, subject, format!("the outcome `{}`", outcome.key), error);
                    let what = Happening::Fault(Box::new(fault));
                    self.faults.push(Record { time: host.world.time, entity: subject, what });
                    return None;
                }
            }
        }
        Some(total)
    }

    pub fn start(&mut self) -> Vec<OutcomeSummary> {
        let outcomes = &self.runtime.program.outcomes;
        let start = |outcome: &Outcome| OutcomeSummary {
            key: outcome.key.clone(),
            description: outcome.description.clone(),
            value: Some(0.0),
            series: Vec::new(),
            at_start: match outcome.measure {
                Measure::Change => self.total(outcome, |_| 1.0),
                _ => Some(0.0),
            },
        };
        outcomes.iter().map(start).collect()
    }

    /// Adds an increment to the sums.
    pub fn add(&mut self, summaries: &mut [OutcomeSummary], increment: &Increment) {
        for (outcome, summary) in self.runtime.program.outcomes.iter().zip(summaries) {
            if let Some(sum) = summary.value.filter(|_| outcome.measure == Measure::Sum) {
                let term = self.total(outcome, |subject| increment.weight(outcome.over, subject));
                summary.value = term.map(|term| sum + term);
            }
        }
    }

    /// Brings the others up to date.
    pub fn read(&mut self, summaries: &mut [OutcomeSummary]) {
        for (outcome, summary) in self.runtime.program.outcomes.iter().zip(summaries) {
            if outcome.measure != Measure::Sum {
                summary.value =
                    summary.at_start.and_then(|start| Some(self.total(outcome, |_| 1.0)? - start));
            }
        }
    }
}
