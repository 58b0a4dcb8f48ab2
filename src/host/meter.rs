//! Counts the work of one script, with everything that it calls, so that none can run for ever.
//!
//! Lowered code counts at least as much as Rhai would for the same script. So if it finishes
//! within the limits Rhai would have too, and if not, Rhai is asked.

use std::cell::{Cell, RefCell};

use crate::pack::{Error, Result};

#[derive(Debug)]
pub(crate) struct Meter {
    work: Cell<u64>,
    limit: Cell<u64>,
    /// A tool's own limit on one script. Once one has passed it, it is zero, so that all stop.
    cap: Cell<u64>,
    /// The work of the scripts before this one.
    earlier: Cell<u64>,
    /// The limit for the script that is running, which its large values may have lowered.
    allowed: Cell<u64>,
    /// The work that the next script is taken to have done already.
    handicap: Cell<u64>,
    /// Why a script was ended before its steps ran out, and which one.
    halted: RefCell<Option<(u64, Error)>>,
    /// How many bytes of memory are in use.
    pub gauge: fn() -> usize,
    /// The bytes of values used since memory was last measured.
    carried: Cell<usize>,
    /// The last script during which memory was measured, and its first reading.
    resident: Cell<(u64, usize)>,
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
    /// Using a value takes a step for so many of its bytes.
    const BYTES_PER_STEP: usize = 256;
    /// A value of fewer bytes than this is free.
    pub const FREE_BYTES: usize = 1024;
    /// How far the gauge may rise during one script. Rhai says neither what it has freed nor what it
    /// holds halfway through an expression, so this is the one limit that is measured and not counted.
    const MAX_GROWTH: usize = 512 << 20;
    const BYTES_BETWEEN_READINGS: usize = 16 << 20;
    /// One of Rhai's operations may make a small array or map, which no variable ever holds.
    const BYTES_PER_OPERATION: usize = 256;

    pub fn capped(cap: u64) -> Self {
        Self {
            work: Cell::new(0),
            limit: Cell::new(Self::BASE_WORK.min(cap)),
            cap: Cell::new(cap),
            earlier: Cell::new(0),
            allowed: Cell::new(Self::BASE_WORK.min(cap)),
            handicap: Cell::new(0),
            halted: RefCell::default(),
            gauge: || memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem),
            carried: Cell::new(0),
            resident: Cell::default(),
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
        if self.work.get() > self.allowed.get() { Err(self.exhausted()) } else { Ok(()) }
    }

    /// Charges for one of Rhai's operations.
    #[inline]
    pub fn operate(&self) -> Result<()> {
        self.watch_memory(Self::BYTES_PER_OPERATION);
        self.charge(1)
    }

    #[cold]
    fn exhausted(&self) -> Error {
        self.doubt();
        let limit = self.limit.get();
        if limit == self.cap.get() && self.work.get() > limit {
            self.cap.set(0);
            self.limit.set(0);
        }
        match &*self.halted.borrow() {
            Some((script, error)) if *script == self.script() => error.clone(),
            _ => Error::limit(format!("the script has not finished after {limit} steps"))
                .help("look for a loop that never ends"),
        }
    }

    /// Makes the script's next step fail, whatever it catches.
    #[cold]
    pub fn halt(&self, error: Error) {
        self.halted.replace(Some((self.script(), error)));
        self.allowed.set(0);
    }

    /// Gives the next script one part in so many of its steps.
    pub fn ration(&self, parts: u64) {
        self.handicap.set(self.limit.get() - self.limit.get() / parts);
    }

    /// Charges for one use of a value of so many bytes.
    pub fn carry(&self, bytes: usize) -> Result<()> {
        self.watch_memory(bytes);
        self.charge(if bytes < Self::FREE_BYTES {
            0
        } else {
            (bytes / Self::BYTES_PER_STEP) as u64
        })
    }

    /// Lowered code does not count each use of a value, so it takes every step to be one.
    #[inline]
    pub fn foresee(&self, bytes: usize) {
        self.watch_memory(bytes);
        if bytes >= Self::FREE_BYTES {
            let most = self.limit.get() / (1 + bytes / Self::BYTES_PER_STEP) as u64;
            self.allowed.set(self.allowed.get().min(most));
        }
    }

    /// Notes that so many bytes may have been allocated.
    #[inline]
    pub fn watch_memory(&self, bytes: usize) {
        self.carried.set(self.carried.get() + bytes);
        if self.carried.get() > Self::BYTES_BETWEEN_READINGS {
            self.read_memory();
        }
    }

    #[cold]
    fn read_memory(&self) {
        self.carried.set(0);
        let now = (self.gauge)();
        match self.resident.get() {
            (script, _) if script != self.script() => self.resident.set((self.script(), now)),
            (_, first) if now > first + Self::MAX_GROWTH => {
                let most = Self::MAX_GROWTH >> 20;
                self.halt(Error::limit(format!("the script holds more than {most} MB of memory")));
            }
            _ => {}
        }
    }

    /// Notes that a script or a closure begins, which may nest `levels` deep. The outermost starts
    /// a fresh count.
    #[inline]
    pub fn enter(&self, levels: u32) -> Result<()> {
        let depth = self.depth.get();
        if depth == 0 {
            self.earlier.set(self.earlier.get() + self.work.replace(self.handicap.take()));
            self.allowed.set(self.limit.get());
            self.scripts.set(self.scripts.get() + 1);
        }
        if depth + levels > Self::MAX_DEPTH {
            self.doubt();
            return Err(Error::limit(format!(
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

    pub fn is_doubted(&self) -> bool {
        self.doubted.get()
    }

    /// Says whether there has been a doubt, and forgets it.
    pub fn take_doubt(&self) -> bool {
        self.doubted.replace(false)
    }
}
