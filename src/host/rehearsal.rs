//! Lets a tool try a script out in the middle of an increment, and leave no trace.

use std::{cell::RefCell, mem::replace, sync::Arc};

use super::{Func, Host};
use crate::pack::Entity;

impl Host {
    /// Does some work with other expressions for the derived fields, and undoes it.
    pub fn rehearse<T>(
        &mut self,
        derived: Arc<[Option<Func>]>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (before, printed) = (self.savepoint(), self.printed.get_mut().lines.len());
        let (doubted, derived) = (self.meter.take_doubt(), replace(&mut self.derived, derived));
        self.searched = Some(RefCell::default());
        let result = work(self);
        (self.searched, self.derived) = (None, derived);
        self.roll_back(before);
        self.printed.get_mut().truncate(printed);
        self.meter.take_doubt();
        if doubted {
            self.meter.doubt();
        }
        result
    }

    /// Makes a search during a rehearsal, and also gives the systems that it looked in.
    pub fn noting_systems<T>(&self, search: impl FnOnce() -> T) -> (T, Vec<Entity>) {
        let take = || self.searched.as_ref().map(RefCell::take).unwrap_or_default();
        take();
        let result = search();
        // Those that are deeper were made by its filters.
        let own = take().into_iter().filter(|(depth, _)| *depth == self.meter.depth());
        (result, own.map(|(_, system)| system).collect())
    }
}
