//! Finds which statements each test runs, in a copy of the packs with a probe before every one.

use std::{cell::RefCell, ops::Range, sync::Arc};

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use scoped_tls_hkt::scoped_thread_local;

use super::{
    TestSuite,
    bench::{Bench, Setup},
    session::Bounds,
};
use crate::{
    host::{Api, Host},
    pack::{Error, Packs, Result, Source, Span, Storage},
    script::{Tokens, splice},
};

/// A file under `rules/`, or the expression of a derived field.
pub(super) struct Code {
    pub span: Span,
    /// Its statements' indexes among those of all the packs.
    pub probes: Range<usize>,
    pub is_script: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Hit {
    pub count: u64,
    /// Whether the test called it itself, and so ran its own copy of the library.
    pub is_direct: bool,
}

/// What the tests reach.
pub(super) struct Reach {
    pub code: Vec<Code>,
    /// By probe.
    pub statements: Vec<Span>,
    /// By test, then by probe.
    pub hits: Vec<FxHashMap<usize, Hit>>,
}

scoped_thread_local!(static HITS: RefCell<FxHashMap<usize, Hit>>);

fn with_probe(mut api: Api, is_direct: bool) -> Api {
    api.reads("_hit(probe)", "", move |_: &Host, probe: i64| {
        HITS.with(|hits| {
            let mut hits = hits.borrow_mut();
            let hit = hits.entry(probe as usize).or_default();
            *hit = Hit { count: hit.count + 1, is_direct: hit.is_direct || is_direct };
        });
        Ok(())
    });
    api
}

/// Each piece of code in the packs, and whether it is a whole script.
fn pieces(packs: &Packs) -> Vec<(Span, bool)> {
    let mut pieces: Vec<_> =
        packs.scripts.values().flatten().map(|source| (source.whole(), true)).collect();
    for field in &packs.schema.fields {
        // With escapes in it, an expression is not as it stands in its file.
        if let Storage::Derived(code) = &field.storage
            && code.span.text() == &*code.text
            && packs.list().iter().any(|pack| pack.name() == &*code.span.source.pack)
            && pieces.iter().all(|(span, _)| *span != code.span)
        {
            pieces.push((code.span.clone(), false));
        }
    }
    pieces
}

impl TestSuite {
    pub(super) fn reach(&self) -> Result<&Reach> {
        self.reach.get_or_init(|| self.probe()).as_ref().map_err(Error::clone)
    }

    fn probe(&self) -> Result<Reach> {
        let (mut code, mut statements) = (Vec::new(), Vec::new());
        let mut files = IndexMap::new();
        for (span, is_script) in pieces(&self.program().packs) {
            let (source, offset, first) = (&span.source, span.range().start, statements.len());
            let (_, edits) =
                files.entry(source.name.clone()).or_insert((Arc::clone(source), Vec::new()));
            let tokens = Tokens::new(span.text());
            for statement in tokens.statements() {
                let range = tokens.range(&statement.tokens);
                let (start, end) = (offset + range.start, offset + range.end);
                let brace = if statement.is_bare { "{" } else { "" };
                edits.push((start..start, format!("{brace}_hit({}); ", statements.len())));
                edits.extend(statement.is_bare.then(|| (end..end, "}".into())));
                statements.push(source.span(start..end));
            }
            code.push(Code { span, probes: first..statements.len(), is_script });
        }
        let probed =
            |(name, (source, edits)): (_, (Arc<Source>, _))| (name, splice(&source.text, edits));
        let packs = self.program().packs.with_texts(files.into_iter().map(probed))?;

        let api = self.program().api();
        // Lowered code skips the filters whose answers it remembers.
        let setup =
            Setup { lowering: false, ..self.setup.under(packs, with_probe(api.clone(), false))? };
        let bench =
            Bench::new(&setup.program, with_probe(api.clone(), true), &self.scripts, |_| true)?;
        let hits = self.tests.par_iter().map(|test| {
            let hits = RefCell::default();
            HITS.set(&hits, || bench.run(&setup, test, Bounds::NONE));
            hits.into_inner()
        });
        Ok(Reach { code, statements, hits: hits.collect() })
    }

    /// Whether a piece of text is in the pack under test.
    pub(super) fn owns(&self, span: &Span) -> bool {
        &*span.source.pack == self.pack().name()
    }
}
