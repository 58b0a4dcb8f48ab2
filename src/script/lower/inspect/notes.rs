//! What the lints find, and whether it is sure enough to be an error.
//!
//! One place in a script is met once for each row and each call that leads to it. A mistake is
//! weighed when all of them have been seen.

use std::{
    hash::{BuildHasher, Hash},
    sync::Arc,
};

use rhai::ScriptFuncDef;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Depth, Index, Inspector, Reading, Spot, User, index::Draft, memo::Calls};
use crate::{
    expr::Label,
    pack::{Error, Schema, Span, Text},
    script::{
        faults::span_at,
        lower::{Lowerer, Role},
    },
};

/// What a lint says of a place.
#[derive(Clone, Copy, PartialEq)]
pub enum Claim {
    /// It names something that does not exist for any kind or any row.
    Misspelt,
    /// It fails, with the types and the params that it has this time.
    Fails,
    /// It is a test that cannot pass this time, which may be the very point of it.
    NeverTrue,
    /// The same, but with no sign of a slip.
    Needless,
    /// It works, but may not do what was meant.
    Doubtful,
}

pub type Verdict = Result<(), (Claim, Error)>;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Silent,
    Warning,
    Error,
}

pub(super) struct Finding {
    error: Error,
    user: Option<String>,
    site: u64,
    /// What it is if the place is always wrong, and if it is right for some other row or caller.
    levels: [Level; 2],
}

#[derive(Default)]
pub(super) struct Found {
    pub findings: Vec<Finding>,
    pub calls: Calls,
    /// The places that have been right at least once.
    sound: FxHashSet<u64>,
    called: FxHashSet<u64>,
    /// The keys that are taken from maps whose origin is not known.
    pub keys: FxHashSet<Text>,
    pub index: Draft,
}

/// Stands for a place, however many times its file is compiled.
fn site(file: &Span, within: impl Hash) -> u64 {
    FxBuildHasher.hash_one((Arc::as_ptr(&file.source), file.range().start, within))
}

impl Found {
    pub fn add(&mut self, other: Self) {
        self.findings.extend(other.findings);
        self.sound.extend(other.sound);
        for (function, calls) in other.calls {
            self.calls.entry(function).or_default().extend(calls);
        }
        self.called.extend(other.called);
        self.keys.extend(other.keys);
        self.index.add(other.index);
    }

    pub fn warn(&mut self, error: Error, user: &User) {
        let (user, levels) = (user.note.clone(), [Level::Warning; 2]);
        self.findings.push(Finding { error, user, site: 0, levels });
    }

    pub fn has_called(&self, file: &Span, function: &ScriptFuncDef) -> bool {
        self.called.contains(&site(file, function.body.start_position()))
    }

    pub fn finish(self, schema: &Schema) -> (Vec<Error>, Index) {
        let weigh = |Finding { error, user, site, levels }| {
            let error = user.into_iter().fold(error, Error::note);
            match levels[usize::from(self.sound.contains(&site))] {
                Level::Silent => None,
                Level::Warning => Some(error.into_warning()),
                Level::Error => Some(error),
            }
        };
        (self.findings.into_iter().filter_map(weigh).collect(), self.index.finish(schema))
    }
}

/// What the lowerer keeps while it checks one script.
pub struct Notes<'a> {
    pub inspector: &'a Inspector<'a>,
    pub user: &'a User<'a>,
    pub(super) found: Found,
    pub reading: Reading,
    /// Whether the code at hand cannot be reached, or is in a `try`.
    pub(super) is_excused: bool,
    /// How often the script has asked which row it is run for, and so may be guarded for some.
    pub row_reads: usize,
    /// How many constants it has failed to work out.
    pub(super) undecided: usize,
    /// The loops that something breaks out of.
    pub(super) broken: Vec<Label>,
    /// Whether the body has a `return` that gives the right thing.
    pub returns: bool,
    /// The division whose result `to_int` is about to be given.
    pub whole: Option<rhai::Position>,
}

impl<'a> Notes<'a> {
    pub(super) fn new(inspector: &'a Inspector<'a>, user: &'a User<'a>, is_excused: bool) -> Self {
        let (found, reading, row_reads, undecided, broken, returns, whole) = Default::default();
        Self {
            inspector,
            user,
            found,
            reading,
            is_excused,
            row_reads,
            undecided,
            broken,
            returns,
            whole,
        }
    }

    pub fn reads_key(&mut self, key: &str) {
        if self.inspector.depth > Depth::Errors && !self.found.keys.contains(key) {
            self.found.keys.insert(key.into());
        }
    }
}

impl<'a> Lowerer<'a> {
    pub fn is_checking(&self) -> bool {
        self.notes.is_some()
    }

    pub fn file(&self) -> Option<&Span> {
        self.scopes.last()?.file.as_ref()
    }

    /// Whether the code at hand is the modder's own, and not that of a pack being built on.
    pub fn is_uppermost(&self) -> bool {
        let both = self.notes.as_ref().zip(self.file());
        both.is_some_and(|(notes, file)| notes.inspector.packs.is_uppermost(file))
    }

    pub fn note_call(&mut self, file: &Span, function: &ScriptFuncDef) {
        if let Some(notes) = self.notes.as_mut().filter(|notes| !notes.is_excused) {
            notes.found.called.insert(site(file, function.body.start_position()));
        }
    }

    pub fn judge(&mut self, spot: &Spot<'a>, verdict: Verdict) {
        let (Some(notes), Some(file)) = (&self.notes, self.file()) else { return };
        let (site, is_excused) = (site(file, spot.identity()), notes.is_excused);
        if let Err((_, error)) = &verdict {
            // Placing a mistake reads its whole file.
            notes.inspector.spend(file.range().len() / 8 + error.effort() / 1024);
        }
        let finding = verdict.err().map(|(claim, error)| Finding {
            levels: self.levels(claim, &error),
            error: self.placed(error, spot),
            user: notes.user.note.clone(),
            site,
        });
        let Some(Notes { found, .. }) = &mut self.notes else { return };
        match finding {
            Some(finding) => found.findings.push(finding),
            None if !is_excused => drop(found.sound.insert(site)),
            None => {}
        }
    }

    fn levels(&self, claim: Claim, error: &Error) -> [Level; 2] {
        use Level::{Error, Silent, Warning};
        let Some(notes) = &self.notes else { return [Silent; 2] };
        // A function's tests may tell its callers apart in a way that types do not show.
        let mut functions = self.scopes.iter().skip_while(|scope| scope.role != Role::Function);
        let may_be_guarded = notes.row_reads > 0 || functions.any(|scope| scope.flow.has_branched);
        let levels = match claim {
            Claim::Misspelt if notes.is_excused => [Warning; 2],
            Claim::NeverTrue if notes.is_excused && error.is_near_miss() => [Warning, Silent],
            _ if notes.is_excused => [Silent; 2],
            Claim::Fails if may_be_guarded => [Error, Warning],
            Claim::Misspelt | Claim::Fails => [Error; 2],
            Claim::NeverTrue => [Error, Silent],
            Claim::Needless => [Warning, Silent],
            Claim::Doubtful => [Warning; 2],
        };
        let is_sure = self.scopes.iter().all(|scope| !scope.flow.may_be_unreachable);
        levels.map(|level| if level == Error && !is_sure { Warning } else { level })
    }

    /// Places an error, with the calls that led to it. A wrong text is shown where it is written,
    /// which may be in one of those calls.
    fn placed(&self, error: Error, spot: &Spot<'a>) -> Error {
        let Some(file) = self.file() else { return error };
        let callers = self.scopes.windows(2).rev().filter(|pair| pair[1].role != Role::Closure);
        let callers: Vec<_> =
            callers.filter_map(|pair| Some((pair[0].file.as_ref()?, pair[0].calling?))).collect();
        let given = callers.iter().enumerate().find_map(|(index, (file, (_, args)))| {
            Some((args.iter().find_map(|arg| spot.text_in(file, arg))?, index + 1))
        });
        let (span, skipped) = match (spot.own_text(file), given) {
            (Some(span), _) => (span, 0),
            (None, Some(given)) => given,
            (None, None) => (spot.span(file), 0),
        };
        let calls = callers[skipped..].iter().map(|(file, (at, _))| span_at(file, *at));
        calls.fold(error.at(&span), |error, call| error.called_from(&call))
    }
}
