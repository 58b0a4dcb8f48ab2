//! Every script of a set of packs, compiled and ready to run.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    Compiler,
    sandbox::{Sandbox, Script},
};
use crate::{
    host::{Api, Func, Host},
    pack::{Entity, Error, Hook, KindId, Map, Packs, Result, Step, Storage, Value, Work},
    world::World,
};

pub(crate) struct Program {
    pub packs: Packs,
    /// The world before any file is loaded: the catalogues alone.
    pub empty: World,
    sandbox: Arc<Sandbox>,
    derived: Arc<[Option<Func>]>,
    /// By step, then by hook.
    hooks: Vec<Vec<Option<Script>>>,
    /// The script of each row, by its catalogue and the kind of entity that it is run for.
    rows: FxHashMap<(KindId, KindId), Vec<Option<Script>>>,
}

/// A script, and what it is to see.
pub(crate) struct Call<'a> {
    script: &'a Script,
    /// The params, the subject and the one further thing, as far as the script has them.
    values: [Value; 3],
}

impl Program {
    pub fn new(packs: Packs) -> Result<Self> {
        let empty = World::new(&packs)?;
        let schema = &packs.schema;
        let mut compiler = Compiler::new(&packs, &Api::standard(), &[])?;

        let mut derived = Vec::new();
        for field in &schema.fields {
            let code = if let Storage::Derived(code) = &field.storage { Some(code) } else { None };
            derived.push(
                code.map(|code| compiler.expression(code, &schema[field.kind].name)).transpose()?,
            );
        }
        let mut hooks = Vec::new();
        let mut rows = FxHashMap::default();
        for step in &packs.schedule.steps {
            let subject = step.each.map(|kind| &*schema[kind].name);
            let scripts = Hook::ALL.iter().zip(&step.hooks).map(|((_, hook), name)| {
                let variables = ["params"]
                    .into_iter()
                    .chain(subject.filter(|_| hook.has_subject()))
                    .chain(hook.detail());
                name.as_ref()
                    .map(|name| compiler.body(name, &variables.collect::<Vec<_>>()))
                    .transpose()
            });
            hooks.push(scripts.collect::<Result<_>>()?);

            let (catalogues, detail): (&[&str], _) = match step.work {
                Work::Rules(_) => (&["conditions", "orders"], "rule"),
                Work::CarryOut => (&["actions"], "order"),
                _ => continue,
            };
            for (catalogue, kind) in catalogues.iter().zip(std::iter::repeat(step.each).flatten()) {
                let catalogue = schema.kind_named(catalogue)?;
                let variables = ["params", &schema[kind].name, detail];
                let scripts = schema[catalogue].rows.iter().flat_map(|rows| &rows.rows);
                let scripts = scripts.map(|row| {
                    row.script.as_ref().map(|name| compiler.body(name, &variables)).transpose()
                });
                rows.insert((catalogue, kind), scripts.collect::<Result<_>>()?);
            }
        }
        let sandbox = compiler.finish();
        let derived = derived
            .into_iter()
            .map(|script| script.map(|script| sandbox.derived(script)))
            .collect();
        Ok(Self { packs, empty, sandbox, derived, hooks, rows })
    }

    pub fn host(&self, world: World) -> Host {
        Host::new(world, self.derived.clone())
    }

    /// A step's script for a hook, if it has one.
    pub fn hook(
        &self,
        step: &Step,
        hook: Hook,
        subject: Option<Entity>,
        detail: Value,
    ) -> Option<Call<'_>> {
        let script = self.hooks[step.index][hook as usize].as_ref()?;
        Some(Call { script, values: [step.params.values.clone().into(), subject.into(), detail] })
    }

    /// A row's script, if it has one, with a rule's own params laid over the row's.
    pub fn row(
        &self,
        row: Entity,
        subject: Entity,
        detail: Option<Entity>,
        overrides: &Map,
    ) -> Option<Call<'_>> {
        let script = self.rows.get(&(row.kind(), subject.kind()))?[row.slot()].as_ref()?;
        let params = self.packs.schema.row(row)?.params.with(overrides);
        Some(Call { script, values: [params.into(), subject.into(), detail.into()] })
    }

    /// Runs a script that may change the world.
    pub fn run(&self, host: &mut Host, call: &Call) -> Result<Value> {
        self.sandbox.run(host, call.script, &call.values)
    }

    /// Runs a script that only reads.
    pub fn ask(&self, host: &Host, call: &Call) -> Result<Value> {
        self.sandbox.ask(host, call.script, &call.values)
    }

    /// Runs a script that only reads, and must answer yes or no.
    pub fn holds(&self, host: &Host, call: &Call) -> Result<bool> {
        call.flag(&self.ask(host, call)?)
    }
}

impl Call<'_> {
    pub fn flag(&self, result: &Value) -> Result<bool> {
        if let Value::Bool(flag) = result {
            Ok(*flag)
        } else {
            Err(self.wrong_result("`true` or `false`", result))
        }
    }

    pub fn wrong_result(&self, wanted: &str, result: &Value) -> Error {
        Error::new(format!("the script must give {wanted}, but gave {}", result.describe()))
            .at(&self.script.last_statement())
    }
}
