//! Every script of a set of packs, compiled and ready to run.

use std::sync::Arc;

use super::{
    Outcome,
    entry::Entry,
    occasions::Occasions,
    sandbox::{Sandbox, Script},
};
use crate::{
    expr::{Arguments, Yield},
    host::{Api, Conditions, Func, Host},
    pack::{Entity, Error, Hook, KindId, Map, Packs, Result, Step, Value, bail},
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
pub(super) type CatalogueEntries = Vec<Option<RowEntries>>;

/// A row's script with the row's params as constants, and with a rule's own as an input.
pub(super) struct RowEntries {
    pub plain: Entry,
    pub overridden: Entry,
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

impl Program {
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
