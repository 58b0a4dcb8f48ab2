//! Keeps scripts from flooding the world, the records or the terminal.

use super::{Happening, Host, Record};
use crate::pack::{Entity, Error, Result, Text};

/// What a record costs, in a script's steps.
const STEPS_TO_LOG: u64 = 100;
/// The changes that one piece of work may leave to be undone.
const MAX_CHANGES: usize = 5_000_000;
/// The bytes of text, lists and maps in all the fields of a world.
const MAX_STORED: isize = 256 << 20;
/// The bytes in the text of an event, or the reason for a failure.
const MAX_MESSAGE: usize = 4096;
/// What a record weighs, besides its text.
const RECORD: usize = 128;
/// The bytes of records that scripts may make in one increment.
const MAX_LOGGED: usize = 64 << 20;
/// The same for what they print.
const MAX_PRINTED: usize = 4 << 20;

/// What scripts have printed. It is apart from the records so that a fault does not lose it.
#[derive(Default)]
pub(super) struct Printed {
    pub lines: Vec<Record>,
    /// Since the records were last taken.
    pub bytes: usize,
}

impl Printed {
    pub fn truncate(&mut self, lines: usize) {
        for line in self.lines.drain(lines.min(self.lines.len())..) {
            if let Happening::Printed(text) = line.what {
                self.bytes -= RECORD + text.len();
            }
        }
    }
}

pub(super) fn message(text: Text) -> Result<Text> {
    match text.len() {
        0..=MAX_MESSAGE => Ok(text),
        _ => Err(Error::limit(format!("a message is longer than {MAX_MESSAGE} bytes"))),
    }
}

impl Host {
    /// Makes a change for a script, and fails if that has outgrown a limit. The caller undoes it.
    #[inline(always)]
    pub(super) fn within_room<T>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (effort, stored) = (self.world.effort(), self.world.stored());
        let result = change(self)?;
        if self.world.changes() > MAX_CHANGES || self.world.stored() > MAX_STORED.max(stored) {
            return Err(self.no_room());
        }
        if self.world.effort() > effort && !self.meter.is_idle() {
            self.meter.charge((self.world.effort() - effort) as u64)?;
        }
        Ok(result)
    }

    #[cold]
    fn no_room(&self) -> Error {
        Error::limit(match self.world.changes() > MAX_CHANGES {
            true => format!("the script has made more than {MAX_CHANGES} changes"),
            false => {
                format!("a world holds at most {} MB of text, lists and maps", MAX_STORED >> 20)
            }
        })
    }

    /// Records something on a script's word.
    pub(super) fn log(&mut self, entity: Entity, what: Happening) -> Result<()> {
        let text = if let Happening::Event { text, .. } = &what { text.len() } else { 0 };
        self.meter.charge(STEPS_TO_LOG)?;
        self.logged += RECORD + text;
        if self.logged > MAX_LOGGED {
            let most = MAX_LOGGED >> 20;
            return Err(Error::limit(format!("an increment has at most {most} MB of events")));
        }
        self.record(Some(entity), what);
        Ok(())
    }

    /// Rhai's `print` cannot fail, so too much of it ends the script at its next step.
    pub fn print(&self, text: &str) {
        let mut printed = self.printed.borrow_mut();
        if printed.bytes + RECORD + text.len() > MAX_PRINTED {
            let most = MAX_PRINTED >> 20;
            self.meter.halt(Error::limit(format!("an increment prints at most {most} MB")));
            return;
        }
        printed.bytes += RECORD + text.len();
        let what = Happening::Printed(text.into());
        printed.lines.push(Record { time: self.world.time, entity: None, what });
    }
}
