//! Compiles the script of each row and step, for each kind that runs it.

use std::sync::Arc;

use super::{
    Compiler, Outcome, Program,
    entry::{Derived, Entry},
    lower::{Depth, Given},
    occasions::Occasions,
    program::{CatalogueEntries, RowEntries},
};
use crate::{
    expr::Ty,
    host::{Api, Func},
    pack::{Error, ErrorKind, Hook, KindId, Packs, Result, RowInfo, Schema, ScriptRef, Work},
    world::World,
};

/// The names and types of what a script sees besides its params.
pub(super) struct Variables<'a> {
    pub subject: Option<KindId>,
    pub detail: Option<&'a str>,
    pub writes: bool,
}

impl Variables<'_> {
    pub fn entry(
        &self,
        compiler: &mut Compiler,
        schema: &Schema,
        script: &ScriptRef,
        params: Given,
    ) -> Result<Entry> {
        // A script may be older than a renaming of its subject's kind.
        let subject = self.subject.into_iter().flat_map(|kind| {
            schema.names_of(kind).map(move |name| (&**name, Given::Subject(Ty::Entity(Some(kind)))))
        });
        // A detail is a number, unless it has the name of a kind.
        let ty = |name| schema.kind_named(name).map_or(Ty::Float, |kind| Ty::Entity(Some(kind)));
        let detail = self.detail.map(|name| (name, Given::Input(0, ty(name))));
        let (names, given): (Vec<_>, _) =
            [("params", params)].into_iter().chain(subject).chain(detail).unzip();
        Ok(Entry::new(compiler.body(script, &names)?, given, self.writes))
    }

    fn row(
        &self,
        compiler: &mut Compiler,
        schema: &Schema,
        row: &RowInfo,
    ) -> Result<Option<RowEntries>> {
        let Some(script) = &row.script else { return Ok(None) };
        let typed =
            row.params.values.iter().map(|(name, value)| match Ty::of_value(value, schema) {
                ty @ (Ty::Bool | Ty::Int | Ty::Float) => (name.clone(), ty),
                _ => (name.clone(), Ty::Any),
            });
        Ok(Some(RowEntries {
            plain: self.entry(
                compiler,
                schema,
                script,
                Given::Constant(row.params.values.clone().into()),
            )?,
            overridden: self.entry(
                compiler,
                schema,
                script,
                Given::Input(1, Ty::Map(typed.collect())),
            )?,
        }))
    }
}

/// A catalogue's scripts for each kind that can run them. A script that names one kind as its
/// subject is a fault for any other.
fn catalogue_entries(
    compiler: &mut Compiler,
    packs: &Packs,
    name: &str,
) -> Result<Vec<((KindId, KindId), CatalogueEntries)>> {
    let (schema, catalogue) = (&packs.schema, packs.schema.kind_named(name)?);
    let (detail, writes) =
        (Some(if name == "actions" { "order" } else { "rule" }), name != "conditions");
    let mut tables = Vec::<((KindId, KindId), CatalogueEntries)>::new();
    for step in &packs.schedule.steps {
        let runs_them = matches!(
            (&step.work, detail),
            (Work::Rules(_), Some("rule")) | (Work::CarryOut, Some("order"))
        );
        let is_new = |kind: &KindId| tables.iter().all(|(key, _)| key.1 != *kind);
        tables.extend(
            step.each
                .filter(|kind| runs_them && is_new(kind))
                .map(|kind| ((catalogue, kind), Vec::new())),
        );
    }
    for row in schema[catalogue].rows.iter().flat_map(|rows| &rows.rows) {
        let compile = |((_, kind), _): &(_, _)| {
            Variables { subject: Some(*kind), detail, writes }.row(compiler, schema, row)
        };
        let results: Vec<_> = tables.iter().map(compile).collect();
        let errors = results.iter().filter_map(|result| result.as_ref().err());
        let names_a_subject = |error: &&Error| {
            tables.iter().any(|((_, kind), _)| {
                error.span().is_some_and(|span| schema.kind_named(span.text()) == Ok(*kind))
            })
        };
        if let Some(error) = errors.min_by_key(names_a_subject)
            && results.iter().all(Result::is_err)
        {
            compiler.tolerate::<()>(Err(error.clone()))?;
            tables.iter_mut().for_each(|(_, entries)| entries.push(None));
            continue;
        }
        for (((_, kind), entries), result) in tables.iter_mut().zip(results) {
            entries.push(result.or_else(|_| {
                let message =
                    format!("the script of this row is not for a `{}`", schema[*kind].name);
                let fault = compiler.failing(&message, &row.span)?;
                let entry = || Entry::new(fault.clone(), Vec::new(), writes);
                Ok(Some(RowEntries { plain: entry(), overridden: entry() }))
            })?);
        }
    }
    Ok(tables)
}

impl Program {
    pub fn with_api(packs: Packs, api: Api) -> Result<Self> {
        let (program, mut findings) = Self::compile(packs, api)?;
        findings = program.check(findings, Depth::Errors, None).0;
        findings.retain(|finding| finding.kind() != ErrorKind::Warning);
        Error::first_of(findings).map(|()| program)
    }

    /// Compiles packs that are to take the place of these in a running game.
    pub fn successor(&self, packs: Packs) -> Result<Arc<Self>> {
        Self::with_api(packs.with_kinds_of(&self.packs.schema)?, self.api().clone()).map(Arc::new)
    }

    /// For scripts that a tool has altered, whose mistakes are for the tests to find.
    pub fn unchecked(packs: Packs, api: Api) -> Result<Self> {
        let (program, mistakes) = Self::compile(packs, api)?;
        Error::first_of(mistakes).map(|()| program)
    }

    /// Also gives the mistakes that it went on past. With any, it is only fit to be checked.
    pub fn compile(packs: Packs, api: Api) -> Result<(Self, Vec<Error>)> {
        Self::assemble(packs, api).map_err(|error| error.of(ErrorKind::Pack))
    }

    fn assemble(packs: Packs, api: Api) -> Result<(Self, Vec<Error>)> {
        let schema = &packs.schema;
        let mut compiler = Compiler::with_mistakes(&packs, api, &[], Some(Vec::new()))?;
        let empty = compiler.tolerate(World::new(&packs))?;
        let empty = empty.unwrap_or_else(|| World::blank(schema.clone()));
        compiler.derived_fields()?;

        let (mut hooks, mut rows) = (Vec::new(), Vec::new());
        for step in &packs.schedule.steps {
            let entries = Hook::ALL.iter().zip(&step.hooks).map(|((_, hook), script)| {
                let variables = Variables {
                    subject: step.each.filter(|_| hook.has_subject()),
                    detail: hook.detail(),
                    writes: hook.writes(),
                };
                let params = Given::Constant(step.params.values.clone().into());
                let entry =
                    script.as_ref().map(|it| variables.entry(&mut compiler, schema, it, params));
                compiler.tolerate(entry.transpose()).map(Option::flatten)
            });
            hooks.push(entries.collect::<Result<_>>()?);
        }
        for name in ["conditions", "orders", "actions"] {
            rows.extend(catalogue_entries(&mut compiler, &packs, name)?);
        }
        let occasions = Occasions::new(&packs, &mut compiler)?;
        let outcomes = Outcome::all(&packs, &mut compiler)?;
        let mistakes = compiler.mistakes.take().unwrap_or_default();
        let sandbox = compiler.finish();
        let derived = sandbox.derived.iter().zip(&schema.fields).map(|(script, field)| {
            let script = script.clone()?;
            let given = vec![Given::Subject(Ty::Entity(Some(field.kind))); script.variables.len()];
            let entry = Entry::new(script, given, false);
            Some(Func(Arc::new(Derived { sandbox: sandbox.clone(), entry })))
        });
        let derived = derived.collect();
        Ok((Self { derived, packs, empty, outcomes, sandbox, occasions, hooks, rows }, mistakes))
    }
}
