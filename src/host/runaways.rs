//! Remembers the scripts that keep running into a limit, so that they cannot take a limit's worth
//! of time for every entity in every increment.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Host;
use crate::pack::{Error, Result};

/// How often a script may run away before it is restrained.
const CHANCES: u32 = 3;
/// A restrained script has one part in so many of the usual steps.
const LEASH: u64 = 500;
/// A failure after fewer steps than this costs too little to count.
const CHEAP: u64 = 4096;

pub(super) type Runaways = FxHashMap<usize, Runaway>;

pub(super) struct Runaway {
    /// The first failure stands for the later ones, so that they are reported as one.
    error: Error,
    times: u32,
    subjects: FxHashSet<u64>,
}

impl Host {
    /// Lets a script start for a subject, perhaps with fewer steps, or fails as it did before.
    #[inline(always)]
    pub fn admit(&self, script: usize, subject: u64) -> Result<()> {
        if self.has_runaways.get() { self.restrain(script, subject) } else { Ok(()) }
    }

    #[cold]
    fn restrain(&self, script: usize, subject: u64) -> Result<()> {
        match self.runaways.borrow().get(&script).filter(|runaway| runaway.times >= CHANCES) {
            Some(runaway) if runaway.subjects.contains(&subject) => {
                return Err(runaway.error.clone());
            }
            Some(_) => self.meter.ration(LEASH),
            None => {}
        }
        Ok(())
    }

    /// Notes a script's failure, and gives the error to report. Only Rhai's verdict counts, and not
    /// in a rehearsal.
    #[cold]
    pub fn blame(&self, script: usize, subject: u64, error: Error) -> Error {
        let is_final = !self.lowering.get() && self.searched.is_none();
        if !is_final || !error.is_limit() || self.meter.work() < CHEAP {
            return error;
        }
        self.has_runaways.set(true);
        let mut runaways = self.runaways.borrow_mut();
        let runaway = runaways.entry(script).or_insert_with(|| Runaway {
            error: error.note(format!(
                "once a script has passed a limit {CHANCES} times, it fails at once wherever it has before"
            )),
            times: 0,
            subjects: FxHashSet::default(),
        });
        runaway.times += 1;
        runaway.subjects.insert(subject);
        runaway.error.clone()
    }
}
