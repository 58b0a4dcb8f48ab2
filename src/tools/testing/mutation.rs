//! Makes small changes to a pack, one at a time, and finds those that no test notices.

use std::{
    cell::LazyCell,
    cmp::Reverse,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
};

use rayon::prelude::*;
use serde::Serialize;

use super::{
    TestSuite,
    bench::Bench,
    discovery::Test,
    mutants::{self, Mutant},
    probes::Reach,
    session::{Bounds, Outcome},
};
use crate::{
    pack::{Packs, Result, Span, bail},
    script::splice,
};

/// Under a mutant, a test may do this many times its usual work, and so many steps more.
const PATIENCE: (u64, u64) = (10, 100_000);

/// How well the tests notice changes.
#[derive(Clone, Debug, Serialize)]
pub struct Mutation {
    /// How many mutants made a test fail, or work far longer than usual.
    pub killed: usize,
    /// How many did not.
    pub survived: usize,
    /// How many did not load, and so count neither way.
    pub invalid: usize,
    /// Each file that has a mutant, by name.
    pub files: Vec<FileMutation>,
}

/// The mutants of one file.
#[derive(Clone, Debug, Serialize)]
pub struct FileMutation {
    /// Its name, as errors give it.
    pub file: String,
    /// How many were noticed.
    pub killed: usize,
    /// The others that loaded, in the file's order.
    pub survivors: Vec<Survivor>,
}

/// A change that no test noticed.
#[derive(Clone, Debug, Serialize)]
pub struct Survivor {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1.
    pub column: usize,
    /// The text that was there.
    pub original: String,
    /// What was put in its place, which may be nothing.
    pub replacement: String,
    /// How many tests reach it.
    pub tests: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Killed,
    Survived { tests: usize },
    Invalid,
}

/// A test that reaches a mutant.
#[derive(Clone, Copy)]
struct Witness {
    test: usize,
    /// Whether it calls the changed library itself.
    is_direct: bool,
}

struct Trials<'a> {
    suite: &'a TestSuite,
    /// Held in memory, so that files can be edited meanwhile.
    packs: Packs,
    /// By test; nothing for one that fails already or that no mutant needs.
    bounds: Vec<Option<Bounds>>,
    /// By test, where it has killed. This only orders the tests, and never changes a result.
    kills: Mutex<Vec<Vec<&'a Span>>>,
}

impl TestSuite {
    /// Tries each mutant of the pack's own files whose names contain `files`, with the tests that
    /// pass. `progress` is told how many are done, and of how many.
    pub fn mutate(&self, files: &str, progress: impl Fn(usize, usize) + Sync) -> Result<Mutation> {
        let reach = self.reach()?;
        let chosen =
            |span: &Span| self.owns(span) && span.file().replace('\\', "/").contains(files);
        let code = reach.code.iter().filter(|code| chosen(&code.span));
        let mut mutants: Vec<_> = code.flat_map(mutants::of_code).collect();
        let tunables = mutants::of_tunables(&self.program().packs, reach);
        mutants.extend(tunables.into_iter().filter(|mutant| chosen(&mutant.span)));
        if mutants.is_empty() && !files.is_empty() {
            bail!("`{}` has nothing to mutate in a file named like `{files}`", self.pack().name());
        }
        mutants.sort_by_cached_key(|it| (it.span.file().to_string(), it.span.range().start));

        progress(0, mutants.len());
        let witnesses: Vec<_> = mutants.iter().map(|it| self.witnesses(reach, it)).collect();
        let bounds = self.tests.par_iter().enumerate().map(|(index, test)| {
            witnesses.iter().flatten().find(|witness| witness.test == index)?;
            self.usual_bounds(test)
        });
        let trials = Trials {
            suite: self,
            packs: self.program().packs.in_memory()?,
            bounds: bounds.collect(),
            kills: Mutex::new(vec![Vec::new(); self.tests.len()]),
        };
        let done = AtomicUsize::new(0);
        let fates = mutants.par_iter().zip(witnesses).with_max_len(8).map(|(mutant, witnesses)| {
            let fate = trials.fate(mutant, witnesses);
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, mutants.len());
            (mutant, fate)
        });
        Ok(Mutation::of(&fates.collect::<Vec<_>>()))
    }

    fn witnesses(&self, reach: &Reach, mutant: &Mutant) -> Vec<Witness> {
        let setting = mutant.setting.as_ref().map(|name| format!("settings::{name}"));
        let names_it = |text: &str| setting.as_ref().is_some_and(|name| text.contains(name));
        let mut helpers = self.scripts.helpers.iter().flat_map(|(_, layers)| layers);
        let any_may_read = helpers.any(|helper| names_it(&helper.text));
        let witness = |(test, Test { file, .. }): (usize, &Test)| {
            let mut hits = mutant.probes.iter().filter_map(|probe| reach.hits[test].get(probe));
            let reads = any_may_read || names_it(&self.scripts.files[*file].source.text);
            (reads || hits.clone().next().is_some())
                .then(|| Witness { test, is_direct: hits.any(|hit| hit.is_direct) })
        };
        self.tests.iter().enumerate().filter_map(witness).collect()
    }

    fn passes(&self, test: &Test, outcome: &Outcome) -> bool {
        outcome.failure.is_none()
            && self.changed_snapshots(test, outcome).is_ok_and(|changes| changes.is_empty())
    }

    fn usual_bounds(&self, test: &Test) -> Option<Bounds> {
        let outcome = self.bench.run(&self.setup, test, Bounds::NONE);
        let work = outcome.work * PATIENCE.0 + PATIENCE.1;
        self.passes(test, &outcome).then_some(Bounds { work, faults: outcome.took_faults })
    }
}

impl<'a> Trials<'a> {
    fn fate(&self, mutant: &'a Mutant, witnesses: Vec<Witness>) -> Fate {
        let (suite, Mutant { span, replacement, .. }) = (self.suite, mutant);
        let text = splice(&span.source.text, vec![(span.range(), replacement.clone())]);
        let api = suite.program().api();
        let packs = self.packs.with_texts([(span.source.name.clone(), text)]);
        let Ok(setup) = packs.and_then(|packs| suite.setup.under(packs, api.clone())) else {
            return Fate::Invalid;
        };
        // The tests as compiled serve, unless one has a copy of the changed code.
        let recompiled = LazyCell::new(|| {
            let needs = |file, it: &Witness| it.is_direct && suite.tests[it.test].file == file;
            let wanted = |file| witnesses.iter().any(|witness| needs(file, witness));
            Bench::new(&setup.program, api.clone(), &suite.scripts, wanted)
        });
        let queue = self.likeliest_first(span, &witnesses);
        for (Witness { test: index, is_direct }, bounds) in &queue {
            let Ok(bench) = (if *is_direct { recompiled.as_ref() } else { Ok(&suite.bench) })
            else {
                return Fate::Invalid;
            };
            let test = &suite.tests[*index];
            if !suite.passes(test, &bench.run(&setup, test, *bounds)) {
                self.kills.lock().unwrap_or_else(PoisonError::into_inner)[*index].push(span);
                return Fate::Killed;
            }
        }
        Fate::Survived { tests: queue.len() }
    }

    /// Those that have killed on the same line, then the quickest for their kills in the file.
    fn likeliest_first(&self, span: &Span, witnesses: &[Witness]) -> Vec<(Witness, Bounds)> {
        let passing = witnesses.iter().filter_map(|it| Some((*it, self.bounds[it.test]?)));
        let (mut queue, line) = (Vec::from_iter(passing), span.line_and_column().0);
        let kills = self.kills.lock().unwrap_or_else(PoisonError::into_inner);
        queue.sort_by_cached_key(|(witness, bounds)| {
            let in_file = kills[witness.test].iter().filter(|kill| kill.file() == span.file());
            let on_line = in_file.clone().any(|kill| kill.line_and_column().0 == line);
            (Reverse(on_line), bounds.work / (1 + in_file.count() as u64))
        });
        queue
    }
}

impl Mutation {
    fn of(fates: &[(&Mutant, Fate)]) -> Self {
        let count = |fates: &[(_, Fate)], wanted| fates.iter().filter(|it| it.1 == wanted).count();
        let survivor = |(Mutant { span, replacement, .. }, fate): &(&Mutant, Fate)| {
            let Fate::Survived { tests } = *fate else { return None };
            let (line, column) = span.line_and_column();
            let (original, replacement) = (span.text().into(), replacement.clone());
            Some(Survivor { line, column, original, replacement, tests })
        };
        let by_file = fates.chunk_by(|one, other| one.0.span.file() == other.0.span.file());
        let files = by_file.map(|fates| FileMutation {
            file: fates[0].0.span.file().into(),
            killed: count(fates, Fate::Killed),
            survivors: fates.iter().filter_map(survivor).collect(),
        });
        let (killed, invalid) = (count(fates, Fate::Killed), count(fates, Fate::Invalid));
        Self { killed, survived: fates.len() - killed - invalid, invalid, files: files.collect() }
    }
}
