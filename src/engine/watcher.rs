//! What a tool can see of an increment as it runs.

use crate::{
    host::Host,
    pack::{Entity, Hook, Step},
    script::Call,
};

/// A point in an increment.
#[derive(Clone, Copy)]
pub(crate) enum Moment<'a> {
    /// A step does not run: it is not due, or else a game does that work itself.
    Omitted {
        step: &'a Step,
        due: bool,
    },
    Began(&'a Step),
    Ended,
    /// A step's `when` or `select` has answered, or has failed.
    Asked {
        hook: Hook,
        call: &'a Call<'a>,
        answer: Option<bool>,
    },
    /// The step has come to an entity.
    Turn(Entity),
    /// The entity's rules, and those of them that may fire.
    Listed {
        list: &'a [Entity],
        eligible: &'a [Entity],
    },
    /// A rule's turn has come, and its condition, if that has a script, is about to be tested.
    Testing {
        rule: Entity,
        call: Option<&'a Call<'a>>,
    },
    /// Its order is about to run. This comes twice if lowered code hands the work back.
    Ordering(Option<&'a Call<'a>>),
    /// The rule is over: whether it ends the scan, or nothing after a fault.
    Ruled {
        stops: Option<bool>,
    },
}

/// The engine is compiled once with `()`, so a run that no one watches pays nothing for this.
pub(crate) trait Watcher {
    /// Whether it is worth making a [`Moment`] that costs something.
    const IS_WATCHING: bool = true;

    /// It must leave the world as it finds it.
    fn see(&mut self, host: &mut Host, moment: Moment);
}

impl Watcher for () {
    const IS_WATCHING: bool = false;

    #[inline(always)]
    fn see(&mut self, _: &mut Host, _: Moment) {}
}

/// A watcher of any sort, so that the engine is compiled only once more.
pub(crate) type Onlooker<'a> = &'a mut dyn FnMut(&mut Host, Moment);

impl Watcher for Onlooker<'_> {
    fn see(&mut self, host: &mut Host, moment: Moment) {
        self(host, moment);
    }
}
