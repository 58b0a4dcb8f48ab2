//! Counts the work of one script, with everything that it calls, so that none can run for ever.

use std::cell::Cell;

use crate::pack::{Error, Result, bail};

#[derive(Debug, Default)]
pub(crate) struct Meter {
    work: Cell<u64>,
    depth: Cell<u32>,
}

impl Meter {
    /// The steps that a script may take: Rhai's operations, and the candidates that it looks at.
    pub const MAX_WORK: u64 = 20_000_000;
    /// How deep scripts, closures and derived fields may call one another through the host.
    pub const MAX_DEPTH: u32 = 24;

    pub fn charge(&self, steps: u64) -> Result<()> {
        self.work.set(self.work.get() + steps);
        if self.work.get() > Self::MAX_WORK { Err(Self::exhausted()) } else { Ok(()) }
    }

    pub fn exhausted() -> Error {
        Error::new(format!("the script has not finished after {} steps", Self::MAX_WORK))
            .help("look for a loop that never ends")
    }

    /// Notes that a script or a closure begins. The outermost starts a fresh count.
    pub fn enter(&self) -> Result<()> {
        match self.depth.get() {
            0 => self.work.set(0),
            Self::MAX_DEPTH.. => {
                bail!("searches and derived fields nest more than {} deep", Self::MAX_DEPTH)
            }
            _ => {}
        }
        self.depth.set(self.depth.get() + 1);
        Ok(())
    }

    pub fn leave(&self) {
        self.depth.set(self.depth.get() - 1);
    }

    /// Counts a piece of the host's own work as it would a script's.
    pub fn measure<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.enter()?;
        let result = work();
        self.leave();
        result
    }
}
