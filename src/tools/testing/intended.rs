//! The tests of its base that a mod means to fail.

use rustc_hash::FxHashMap;

use super::discovery::Test;
use crate::pack::{Error, Packs, Result, Span, Text, parse};

const FILE: &str = "tests/intended.ron";

struct Intention {
    reason: Text,
    span: Span,
    /// Whether it is a base's, which the mod under test is free to mend.
    is_inherited: bool,
}

#[derive(Default)]
pub(super) struct Intentions(FxHashMap<String, Intention>);

impl Intentions {
    /// `chosen` are the packs whose tests run, the one under test last.
    pub fn read(packs: &Packs, chosen: &[usize], tests: &[Test]) -> Result<Self> {
        let mut intentions = Self::default();
        let [_, .., tested] = chosen else { return Ok(intentions) };
        for pack in chosen {
            let Some(source) = packs.list()[*pack].read(FILE)? else { continue };
            let is_inherited = pack != tested;
            let names = tests.iter().filter(|test| test.pack != *tested).map(|test| &*test.name);
            for entry in parse(&source)?.entries()? {
                let (name, span) = (&*entry.key, entry.span.clone());
                if !is_inherited && !names.clone().any(|known| known == name) {
                    let error = Error::new(format!("no base has the test `{name}`"));
                    return Err(error.suggest(name, names).at(&span));
                }
                let reason = entry.value.text()?.into();
                intentions.0.insert(name.into(), Intention { reason, span, is_inherited });
            }
        }
        Ok(intentions)
    }

    /// A test's failure, or else the reason why it was intended.
    pub fn judge(&self, test: &str, failure: Option<Error>) -> (Option<Error>, Option<Text>) {
        match (self.0.get(test), failure) {
            (Some(intention), Some(_)) => (None, Some(intention.reason.clone())),
            (Some(Intention { span, is_inherited: false, .. }), None) => {
                let error = Error::new("this test is meant to fail, but it passes");
                (Some(error.help("if that is right, take it off the list").at(span)), None)
            }
            (_, failure) => (failure, None),
        }
    }
}
