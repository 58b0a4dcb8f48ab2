//! Plays one world under several sets of rules, and compares what comes of it.

mod csv;
mod decisions;

use std::sync::{Mutex, PoisonError};

use indexmap::IndexMap;
use rayon::prelude::*;
use serde::Serialize;

use self::decisions::Decisions;
pub use self::decisions::{Decision, Difference};
use super::{FaultSummary, Flip, OutcomeSummary, Summary};
use crate::{
    Runtime, increments,
    pack::{Result, Text, bail},
};

/// How to play.
#[derive(Clone, Debug, Default)]
pub struct Trial {
    /// For how many seconds.
    pub total: f64,
    /// The length of an increment.
    pub step: f64,
    /// Each variant is played once from each. With none, it is played once with the world's own chance.
    pub seeds: Vec<u64>,
    /// Whether to keep each outcome's value after every increment.
    pub series: bool,
}

/// What came of each variant.
#[derive(Debug, Serialize)]
pub struct Comparison {
    /// The label of each outcome that any variant has, by its key.
    pub outcomes: IndexMap<Text, Text>,
    /// In the order given, so the first is the base.
    pub variants: Vec<Variant>,
}

/// One set of rules.
#[derive(Debug, Serialize)]
pub struct Variant {
    /// What it was called.
    pub name: String,
    /// One for each seed.
    pub runs: Vec<VariantRun>,
}

/// One run under one set of rules.
#[derive(Debug, Serialize)]
pub struct VariantRun {
    /// The seed that it started from.
    pub seed: Option<u64>,
    /// Where it first decided otherwise than the base did from that seed.
    pub first_difference: Option<Difference>,
    /// What its outcomes came to.
    pub outcomes: Vec<OutcomeSummary>,
    /// The times of their series, if those were asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub times: Vec<f64>,
    /// The entities that got nowhere.
    pub flips: Vec<Flip>,
    /// The scripts that failed.
    pub faults: Vec<FaultSummary>,
}

impl VariantRun {
    /// The value of an outcome, if it has it and the script did not fail.
    pub fn outcome(&self, key: &str) -> Option<f64> {
        self.outcomes.iter().find(|outcome| &*outcome.key == key)?.value
    }
}

/// A run that is under way.
struct Play {
    runtime: Runtime,
    summary: Summary,
    decisions: Decisions,
    first_difference: Option<Difference>,
}

/// Plays copies of the worlds, of which the first is the base, in parallel. Each comes with its
/// name. `tick` is called after each increment of each run.
pub fn diff(
    variants: &[(&str, &Runtime)],
    trial: &Trial,
    tick: &(dyn Fn() + Sync),
) -> Result<Comparison> {
    if variants.is_empty() {
        bail!("there is nothing to compare");
    }
    // A runtime cannot be shared between threads, so each takes its copies in turn.
    let originals = Mutex::new(Vec::from_iter(variants.iter().map(|(_, runtime)| runtime.fork())));
    let copies = || {
        let originals = originals.lock().unwrap_or_else(PoisonError::into_inner);
        originals.iter().map(Runtime::fork).collect()
    };
    let seeds = trial.seeds.iter().copied().map(Some).chain(trial.seeds.is_empty().then_some(None));
    let by_seed =
        Vec::from_iter(seeds).into_par_iter().map(|seed| play(copies(), seed, trial, tick));

    let variant = |(name, _): &(&str, _)| Variant { name: (*name).into(), runs: Vec::new() };
    let mut variants: Vec<_> = variants.iter().map(variant).collect();
    for runs in by_seed.collect::<Result<Vec<_>>>()? {
        variants.iter_mut().zip(runs).for_each(|(variant, run)| variant.runs.push(run));
    }
    let outcomes = variants.iter().flat_map(|variant| &variant.runs[0].outcomes);
    let outcomes = outcomes.map(|outcome| (outcome.key.clone(), outcome.description.clone()));
    Ok(Comparison { outcomes: outcomes.collect(), variants })
}

/// The variants keep in step, so that no more than one increment's decisions need be held.
fn play(
    runtimes: Vec<Runtime>,
    seed: Option<u64>,
    trial: &Trial,
    tick: &(dyn Fn() + Sync),
) -> Result<Vec<VariantRun>> {
    let start = |mut runtime: Runtime| {
        seed.into_iter().for_each(|seed| runtime.set_seed(seed));
        let summary = if trial.series { Summary::with_series } else { Summary::new }(&runtime);
        Play { runtime, summary, decisions: Decisions::default(), first_difference: None }
    };
    let mut plays: Vec<_> = runtimes.into_iter().map(start).collect();
    for seconds in increments(trial.total, trial.step)? {
        let any_agrees = plays[1..].iter().any(|play| play.first_difference.is_none());
        plays.par_iter_mut().try_for_each(|play| {
            let records = match any_agrees && play.first_difference.is_none() {
                true => play.decisions.advance(&mut play.runtime, seconds),
                false => play.runtime.advance(seconds),
            };
            records.map(|records| play.summary.add(&play.runtime, records)).map(|()| tick())
        })?;
        let [base, others @ ..] = &mut plays[..] else { break };
        for play in others.iter_mut().filter(|play| play.first_difference.is_none()) {
            play.first_difference = base.decisions.first_difference(&play.decisions);
        }
    }
    let finish = |Play { runtime, mut summary, first_difference, .. }| {
        summary.finish(&runtime);
        let faults = summary.faults().cloned().collect();
        let Summary { outcomes, times, flips, .. } = summary;
        VariantRun { seed, first_difference, outcomes, times, flips, faults }
    };
    Ok(plays.into_iter().map(finish).collect())
}
