//! Every script of a set of packs, compiled and ready to run.

use std::sync::Arc;

use super::{
    Compiler, Outcome,
    entry::{Derived, Entry},
    lower::{Depth, Given},
    occasions::Occasions,
    sandbox::{Sandbox, Script},
};
use crate::{
    expr::{Arguments, Ty, Yield},
    host::{Api, Conditions, Func, Host},
    pack::{
        Entity, Error, ErrorKind, Hook, KindId, Map, Packs, Result, RowInfo, Schema, ScriptRef,
        Step, Value, Work, bail,
    },
    world::World,
};

pub(crate) struct Program {
    pub packs: Packs,
    /// The world before any file is loaded: the catalogues alone.
    pub empty: World,
    pub derived: Arc<[Option<Func>]>,
    pub outcomes: Vec<Outcome>,
    pub(super) sandbox: Arc<Sandbox>,
    pub(super) occasions: Occasions,
    /// By step, then by hook.
    pub(super) hooks: Vec<Vec<Option<Entry>>>,
    /// The scripts of a catalogue's rows, for one kind of subject.
    pub(super) rows: Vec<((KindId, KindId), CatalogueEntries)>,
}

/// By row; nothing for a row with no script.
type CatalogueEntries = Vec<Option<RowEntries>>;

/// A row's script with the row's params as constants, and with a rule's own as an input.
pub(super) struct RowEntries {
    pub plain: Entry,
    overridden: Entry,
}

/// A script, and what it is to see.
pub(crate) struct Call<'a> {
    entry: &'a Entry,
    subject: u64,
    detail: u64,
    /// A rule's own params laid over its row's, if it has any.
    params: Option<Box<Value>>,
}

/// The one further thing that a script may see, besides its subject and its params.
#[derive(Clone, Copy)]
pub(crate) enum Detail {
    None,
    Entity(Entity),
    Number(f64),
}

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
        let subject =
            self.subject.map(|kind| (&*schema[kind].name, Given::Subject(Ty::Entity(Some(kind)))));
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
                error.span().is_some_and(|span| span.text() == &*schema[*kind].name)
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
            let entry = Entry::new(
                script.clone()?,
                vec![Given::Subject(Ty::Entity(Some(field.kind)))],
                false,
            );
            Some(Func(Arc::new(Derived { sandbox: sandbox.clone(), entry })))
        });
        let derived = derived.collect();
        Ok((Self { derived, packs, empty, outcomes, sandbox, occasions, hooks, rows }, mistakes))
    }

    pub fn api(&self) -> &Api {
        &self.sandbox.api
    }

    /// A host with an empty world.
    pub fn host(self: &Arc<Self>) -> Host {
        self.host_of(self.empty.clone())
    }

    pub fn host_of(self: &Arc<Self>, world: World) -> Host {
        let mut host = Host::new(world, self.derived.clone(), self.packs.step());
        host.conditions = Some(self.clone());
        host
    }

    /// Gives a host another world, which runs under these scripts.
    pub fn move_in(self: &Arc<Self>, host: &mut Host, world: World) {
        host.replace_world(world, self.derived.clone());
        host.conditions = Some(self.clone());
    }

    /// A step's script for a hook, if it has one.
    #[inline]
    pub fn hook(
        &self,
        step: &Step,
        hook: Hook,
        subject: Option<Entity>,
        detail: Detail,
    ) -> Option<Call<'_>> {
        let entry = self.hooks[step.index][hook as usize].as_ref()?;
        let detail = match detail {
            Detail::None => 0,
            Detail::Entity(entity) => entity.bits(),
            Detail::Number(number) => number.to_bits(),
        };
        Some(Call { entry, subject: subject.map_or(0, Entity::bits), detail, params: None })
    }

    /// Runs a hook as part of a larger piece of work, unless that has deleted what it would see.
    #[inline]
    pub fn run_hook<T: Yield + Default>(
        &self,
        host: &mut Host,
        step: &Step,
        hook: Hook,
        subject: Option<Entity>,
        detail: Detail,
    ) -> Result<T> {
        let world = &host.world;
        let alive = || {
            subject.is_none_or(|entity| world.holds(entity))
                && !matches!(detail, Detail::Entity(entity) if !world.holds(entity))
        };
        match self.hook(step, hook, subject, detail).filter(|_| alive()) {
            Some(call) => self.run(host, &call),
            None => Ok(T::default()),
        }
    }

    /// A row's script, if it has one, with any params of a rule's own laid over the row's.
    #[inline]
    pub fn row(
        &self,
        row: Entity,
        subject: Entity,
        detail: Option<Entity>,
        overrides: Option<&Map>,
    ) -> Option<Call<'_>> {
        let (_, entries) =
            self.rows.iter().find(|(key, _)| *key == (row.kind(), subject.kind()))?;
        let entries = entries[row.slot()].as_ref()?;
        let (entry, params) = match overrides.filter(|overrides| !overrides.is_empty()) {
            Some(overrides) => (
                &entries.overridden,
                Some(Box::new(self.packs.schema.row(row)?.params.with(overrides).into())),
            ),
            None => (&entries.plain, None),
        };
        Some(Call {
            entry,
            subject: subject.bits(),
            detail: detail.map_or(0, Entity::bits),
            params,
        })
    }

    /// Runs a script that may change the world.
    #[inline]
    pub fn run<T: Yield>(&self, host: &mut Host, call: &Call) -> Result<T> {
        host.admit(call.key(), call.subject)?;
        let result = call.entry.run(&self.sandbox, host, &call.arguments());
        result.map_err(|error| host.blame(call.key(), call.subject, error))
    }

    /// Runs a script that only reads.
    #[inline]
    pub fn ask(&self, host: &Host, call: &Call) -> Result<Value> {
        call.watched(host, || call.entry.ask(&self.sandbox, host, &call.arguments()))
    }

    /// Runs a script that only reads, and must answer yes or no.
    #[inline]
    pub fn holds(&self, host: &Host, call: &Call) -> Result<bool> {
        call.watched(host, || call.entry.holds(&self.sandbox, host, &call.arguments()))
    }
}

impl Conditions for Program {
    fn test(&self, host: &Host, entity: Entity, row: Entity, params: &Map) -> Result<bool> {
        if self.rows.iter().all(|(key, _)| *key != (row.kind(), entity.kind())) {
            bail!("no step runs rules for a `{}`", self.packs.schema[entity.kind()].name);
        }
        self.row(row, entity, None, Some(params)).map_or(Ok(false), |call| self.holds(host, &call))
    }
}

impl Call<'_> {
    /// Tells the script from the program's others.
    #[inline(always)]
    fn key(&self) -> usize {
        std::ptr::from_ref(self.entry).addr()
    }

    #[inline(always)]
    fn watched<T>(&self, host: &Host, read: impl FnOnce() -> Result<T>) -> Result<T> {
        host.admit(self.key(), self.subject)?;
        read().map_err(|error| host.blame(self.key(), self.subject, error))
    }

    #[inline]
    fn arguments(&self) -> Arguments<'_> {
        Arguments {
            subject: self.subject,
            detail: self.detail,
            values: self.params.as_deref().map_or(&[], std::slice::from_ref),
        }
    }

    pub(super) fn unpacked(&self) -> (&Script, Vec<Value>, bool) {
        self.entry.unpacked(self.arguments())
    }

    pub fn wrong_result(&self, wanted: &str, result: &Value) -> Error {
        self.entry.wrong_result(wanted, result)
    }
}
