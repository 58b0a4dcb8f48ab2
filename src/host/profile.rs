//! Where a run's time goes, and which scripts stayed interpreted.

use std::{cell::RefCell, time::Instant};

use indexmap::IndexMap;
use serde::Serialize;

use super::Host;
use crate::pack::{Error, Span};

/// Times by step, by rule and by script. Each includes all that it calls.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Profile {
    /// By the step's name.
    pub steps: IndexMap<String, Timing>,
    /// By the step's name, the order's key and any condition's.
    pub rules: IndexMap<String, Timing>,
    /// By the script's file.
    pub scripts: IndexMap<String, Timing>,
    /// Why each script, derived field or closure that ran in Rhai could not be lowered, by its place.
    pub interpreted: IndexMap<String, Error>,
    /// How many pieces of work lowered code gave up, to be done again in Rhai. Each fault is one.
    pub retries: u64,
    /// Those counted by the place of the script or derived field that gave up or failed.
    pub retried: IndexMap<String, u64>,
    /// Whose the next retry is, and whether that is settled: a mere failure may yet be caught.
    #[serde(skip)]
    suspect: Option<(String, bool)>,
}

/// The cost of one thing over a run.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Timing {
    /// How many times it ran.
    pub calls: u64,
    /// How long they took together.
    pub seconds: f64,
    /// For a script, the steps counted against its limit. Lowered code counts generously.
    pub work: u64,
}

/// Times one thing, if anyone is asking.
pub(crate) struct Timer(Option<Instant>);

impl Timer {
    #[inline(always)]
    pub fn start(host: &Host) -> Self {
        Self(host.profile.is_some().then(Instant::now))
    }

    #[inline(always)]
    pub fn stop(self, host: &Host, entry: impl FnOnce(&mut Profile) -> &mut Timing) {
        if let Some(start) = self.0 {
            Self::note(start, host, entry);
        }
    }

    #[cold]
    fn note(start: Instant, host: &Host, entry: impl FnOnce(&mut Profile) -> &mut Timing) {
        if let Some(profile) = &host.profile {
            let seconds = start.elapsed().as_secs_f64();
            let mut profile = profile.borrow_mut();
            let timing = entry(&mut profile);
            timing.calls += 1;
            timing.seconds += seconds;
        }
    }
}

impl Host {
    pub fn note_interpreted(&self, place: impl FnOnce() -> String, reason: &Error) {
        if let Some(profile) = &self.profile {
            profile.borrow_mut().interpreted.entry(place()).or_insert_with(|| reason.clone());
        }
    }

    /// Notes how a script ended, in case its work is to be done again.
    #[inline(always)]
    pub fn note_ending(&self, script: &Span, failed: bool) {
        if let Some(profile) = &self.profile {
            self.suspect(&mut profile.borrow_mut(), script, failed);
        }
    }

    #[cold]
    fn suspect(&self, profile: &mut Profile, script: &Span, failed: bool) {
        let is_settled = matches!(profile.suspect, Some((_, true)));
        if self.lowering.get() && !is_settled && (failed || self.meter.is_doubted()) {
            profile.suspect = Some((script.to_string(), self.meter.is_doubted()));
        }
    }

    pub(super) fn note_retry(&self) {
        if let Some(mut profile) = self.profile.as_ref().map(RefCell::borrow_mut) {
            let place = profile.suspect.take().map_or("outside any script".into(), |it| it.0);
            profile.retries += 1;
            *profile.retried.entry(place).or_default() += 1;
        }
    }
}
