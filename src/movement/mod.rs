//! Carries out queued orders: the host's journeys, with the scripts that run at their ends.
//! A game that moves its own entities uses none of it but [`Mover::report`].

mod agenda;
mod carry_out;
mod finish;

pub(crate) use self::agenda::Agenda;
use crate::{
    host::Host,
    pack::{Entity, Hook, Result, Step, Value},
    script::{Detail, Program},
};

pub(crate) struct Mover<'a> {
    pub program: &'a Program,
    pub host: &'a mut Host,
}

impl Mover<'_> {
    fn guarded<T>(
        &mut self,
        subject: Entity,
        during: impl FnOnce() -> String,
        work: impl Fn(&mut Self) -> Result<T>,
    ) -> Option<T> {
        Host::guarded(self, |mover| mover.host, Some(subject), during, work)
    }

    fn hook(&mut self, step: &Step, hook: Hook, subject: Entity, detail: Detail) -> Result<Value> {
        self.program.run_hook(self.host, step, hook, Some(subject), detail)
    }
}
