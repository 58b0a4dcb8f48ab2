//! Finds the mistakes in a pack before it runs.

mod shadowed;

use std::{path::Path, sync::Arc};

use serde::Serialize;

use crate::{
    Functions,
    pack::{Document, Error, ErrorKind, Packs, Result, Source, Span},
    script::{Depth, Index, Inferred, Program, Referent},
};

/// What [`check`] found.
#[derive(Debug, Default, Serialize)]
pub struct Report {
    /// The mistakes for which loading, the studio or an import refuses the packs, or the world.
    pub errors: Vec<Error>,
    /// What is doubtful, but loads.
    pub warnings: Vec<Error>,
}

impl Report {
    fn add(&mut self, findings: impl IntoIterator<Item = Error>) {
        for finding in findings {
            let is_warning = finding.kind() == ErrorKind::Warning;
            if is_warning { &mut self.warnings } else { &mut self.errors }.push(finding);
        }
    }

    /// Takes in the mistakes that stopped some work. One that is in no file is not a finding.
    fn absorb<T>(&mut self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(error) if error.span().is_some_and(|span| span.file() != "--set") => {
                self.add(error.into_all());
                Ok(None)
            }
            result => result.map(Some),
        }
    }
}

/// Checks what a [`Loader`](crate::Loader) gave, and the rule lists of a world if one is named.
///
/// It fails only if there is nothing to check, as when a pack or a file cannot be found.
///
/// ```
/// let report = watchbill::tools::check(watchbill::Loader::new().load(), None)?;
/// assert!(report.errors.is_empty());
/// # Ok::<(), watchbill::Error>(())
/// ```
pub fn check(packs: Result<Packs>, world: Option<&Path>) -> Result<Report> {
    check_with_functions(packs, Functions::new(), world)
}

/// The same, for scripts that may also call a game's own functions.
pub fn check_with_functions(
    packs: Result<Packs>,
    functions: Functions,
    world: Option<&Path>,
) -> Result<Report> {
    Ok(examine(packs, functions, world, Depth::Warnings, None)?.report)
}

/// Checks the packs, and keeps the names and types in one file, for an editor.
pub fn analyse(packs: Packs, file: &str) -> Result<Analysis> {
    examine(Ok(packs), Functions::new(), None, Depth::Index, Some(file))
}

fn examine(
    packs: Result<Packs>,
    functions: Functions,
    world: Option<&Path>,
    depth: Depth,
    focus: Option<&str>,
) -> Result<Analysis> {
    let mut report = Report::default();
    let world = world.map(|path| Source::read(path, "")).transpose()?;
    let compiled = packs.and_then(|packs| Program::compile(packs, functions.0));
    let Some((program, mistakes)) = report.absorb(compiled)? else {
        return Ok(Analysis { report, index: Index::default() });
    };
    let program = Arc::new(program);
    let (findings, index) = program.check(mistakes, depth, focus);
    report.add(findings);
    report.add(program.packs.warnings().iter().cloned());
    // A rule cannot be judged by a script that is wrong.
    if report.errors.is_empty() {
        report.add(shadowed::in_catalogues(&program));
        if let Some(source) = world {
            let loaded =
                Document::parse(&source).and_then(|file| Ok((program.load(file.clone())?, file)));
            if let Some(((world, warnings), file)) = report.absorb(loaded)? {
                report.add(warnings);
                report.add(shadowed::in_world(&program, &world, file.root()));
            }
        }
    }
    #[cfg(feature = "studio")]
    report.absorb(super::studio::check(&program.packs))?;
    #[cfg(feature = "import")]
    report.absorb(super::import::check(&program.packs))?;
    Ok(Analysis { report, index })
}

/// What [`analyse`] knows. Files are named as [`Span::file`] names them, and offsets are in bytes.
///
/// It covers each script that parses and that something runs, whatever its other mistakes, and
/// each function of the packs that no other builds on.
#[derive(Debug)]
pub struct Analysis {
    /// The errors and the warnings.
    pub report: Report,
    index: Index,
}

impl Analysis {
    /// The type of the expression that ends at an offset, such as the one before a dot.
    pub fn type_ending_at(&self, file: &str, offset: usize) -> Option<&Inferred> {
        self.index.type_ending_at(file, offset)
    }

    /// The name that an offset is in, or at the end of, with what it refers to. A param has an entry
    /// for each row that shares its script, and a field has one for each kind that it may be of.
    pub fn names_at(&self, file: &str, offset: usize) -> impl Iterator<Item = &(Span, Referent)> {
        self.index.names().iter().filter(move |(span, _)| {
            span.file() == file && (span.range().start..=span.range().end).contains(&offset)
        })
    }
}
