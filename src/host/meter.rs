//! Counts the work of one script, with everything that it calls, so that none can run for ever.
//!
//! Lowered code counts at least as much as Rhai would for the same script. So if it finishes
//! within the limits Rhai would have too, and if not, Rhai is asked.

use std::cell::Cell;

use crate::pack::{Error, Result};

#[derive(Debug)]
pub(crate) struct Meter {
    work: Cell<u64>,
    limit: Cell<u64>,
    /// A tool's own limit on one script. Once one has passed it, it is zero, so that all stop.
    cap: Cell<u64>,
    /// The work of the scripts before this one.
    earlier: Cell<u64>,
    depth: Cell<u32>,
    /// How many scripts have been counted.
    scripts: Cell<u64>,
    /// Whether lowered code has given up or passed a limit, even if the error was then caught.
    doubted: Cell<bool>,
}

impl Default for Meter {
    fn default() -> Self {
        Self::capped(u64::MAX)
    }
}

impl Meter {
    /// The steps that a script may take: Rhai's operations, and the candidates that it looks at.
    const BASE_WORK: u64 = 10_000_000;
    /// A script may have to visit the whole world, so the limit grows with it.
    const WORK_PER_ENTITY: u64 = 500;
    /// How deep scripts, closures and derived fields may call one another through the host.
    const MAX_DEPTH: u32 = 24;

    pub fn capped(cap: u64) -> Self {
        Self {
            work: Cell::new(0),
            limit: Cell::new(Self::BASE_WORK.min(cap)),
            cap: Cell::new(cap),
            earlier: Cell::new(0),
            depth: Cell::new(0),
            scripts: Cell::new(0),
            doubted: Cell::new(false),
        }
    }

    pub fn allow_for(&mut self, entities: usize) {
        let limit = Self::BASE_WORK + Self::WORK_PER_ENTITY * entities as u64;
        self.limit.set(limit.min(self.cap.get()));
    }

    /// The work of every script so far.
    pub fn total(&self) -> u64 {
        self.earlier.get() + self.work.get()
    }

    pub fn work(&self) -> u64 {
        self.work.get()
    }

    #[inline]
    pub fn charge(&self, steps: u64) -> Result<()> {
        self.work.set(self.work.get() + steps);
        if self.work.get() > self.limit.get() { Err(self.exhausted()) } else { Ok(()) }
    }

    #[cold]
    fn exhausted(&self) -> Error {
        self.doubt();
        let limit = self.limit.get();
        if limit == self.cap.get() {
            self.cap.set(0);
            self.limit.set(0);
        }
        Error::new(format!("the script has not finished after {limit} steps"))
            .help("look for a loop that never ends")
    }

    /// Notes that a script or a closure begins, which may nest `levels` deep. The outermost starts
    /// a fresh count.
    #[inline]
    pub fn enter(&self, levels: u32) -> Result<()> {
        let depth = self.depth.get();
        if depth == 0 {
            self.earlier.set(self.earlier.get() + self.work.replace(0));
            self.scripts.set(self.scripts.get() + 1);
        }
        if depth + levels > Self::MAX_DEPTH {
            self.doubt();
            return Err(Error::new(format!(
                "searches and derived fields nest more than {} deep",
                Self::MAX_DEPTH
            )));
        }
        self.depth.set(depth + levels);
        Ok(())
    }

    #[inline]
    pub fn leave(&self, levels: u32) {
        self.depth.set(self.depth.get() - levels);
    }

    /// Counts a piece of the host's own work as it would a script's.
    pub fn measure<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.enter(1)?;
        let result = work();
        self.leave(1);
        result
    }

    /// Does a tool's work in the middle of a script, with a count of its own.
    pub fn uncounted<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.work.replace(0);
        let result = work();
        self.work.set(before);
        result
    }

    /// Tells the script that is running from those before it.
    pub fn script(&self) -> u64 {
        self.scripts.get()
    }

    pub fn depth(&self) -> u32 {
        self.depth.get()
    }

    pub fn is_idle(&self) -> bool {
        self.depth.get() == 0
    }

    pub fn doubt(&self) {
        self.doubted.set(true);
    }

    /// Says whether there has been a doubt, and forgets it.
    pub fn take_doubt(&self) -> bool {
        self.doubted.replace(false)
    }
}
