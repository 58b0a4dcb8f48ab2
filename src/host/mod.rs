//! What scripts can ask and do: searches, routes, queueing, travel, events and chance.
//! It knows no game, and no Rhai.

mod api;
mod by_system;
mod collection;
mod crowd;
mod fingerprint;
mod fold;
mod memo;
mod meter;
mod misses;
mod nearby;
mod network;
mod profile;
mod record;
mod rehearsal;
mod resume;
mod room;
mod route;
mod runaways;
mod search;
mod sieve;
mod siftings;
mod travel;

use std::{
    cell::{Cell, RefCell},
    sync::Arc,
};

pub(crate) use self::{
    api::{Answer, Api, Body, Conditions, Function, Intrinsic, Param, Sig},
    collection::{Callback, Collection, Func, Tester},
    fingerprint::Fingerprint,
    fold::{Fold, Folded, Members},
    memo::Recipe,
    meter::Meter,
    profile::Timer,
    route::Navigator,
    travel::{Activity, Plan},
};
pub use self::{
    profile::{Profile, Timing},
    record::{Fault, Happening, Record},
};
use crate::{
    pack::{Entity, Error, FieldId, KindId, Result, Storage, Text, Value, bail},
    world::{Mark, Orbits, Sort, World, Written},
};

/// A world, and the state of the increment that is running in it.
pub(crate) struct Host {
    pub world: World,
    /// The length of the increment, in seconds.
    pub increment: f64,
    pub records: Vec<Record>,
    pub signals: Signals,
    pub meter: Meter,
    /// The file being loaded, while `after_load` runs.
    pub written: Option<Box<Written>>,
    /// Whether scripts run lowered where they can.
    pub lowering: Cell<bool>,
    /// Grows whenever a game's own functions may have come to give other answers.
    pub era: Cell<u64>,
    /// Where the time goes, while a tool is asking.
    pub profile: Option<RefCell<Profile>>,
    /// During a rehearsal, each system that a search has looked in, and how deep that search was.
    searched: Option<RefCell<Vec<(u32, Entity)>>>,
    pub conditions: Option<Arc<dyn Conditions>>,
    /// Memory for lowered code to join text in.
    pub spare_text: Cell<String>,
    printed: RefCell<room::Printed>,
    /// What the records that scripts have asked for weigh, since they were last taken.
    logged: usize,
    runaways: RefCell<runaways::Runaways>,
    has_runaways: Cell<bool>,
    /// The expression of each derived field.
    derived: Arc<[Option<Func>]>,
    activities: travel::Activities,
    memo: RefCell<memo::Memo>,
    orbits: Orbits,
    maps: RefCell<nearby::Maps>,
}

/// What a rule's script has asked of the engine.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Signals {
    pub drop_saved_queue: bool,
    pub end_scan: bool,
    pub end_pass: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Savepoint {
    mark: Mark,
    records: usize,
    logged: usize,
    signals: Signals,
}

impl Host {
    pub fn new(world: World, derived: Arc<[Option<Func>]>, increment: f64) -> Self {
        Self {
            world,
            increment,
            records: Vec::new(),
            signals: Signals::default(),
            meter: Meter::default(),
            written: None,
            searched: None,
            printed: RefCell::default(),
            logged: 0,
            runaways: RefCell::default(),
            has_runaways: Cell::new(false),
            derived,
            activities: travel::Activities::default(),
            lowering: Cell::new(true),
            era: Cell::new(0),
            conditions: None,
            spare_text: Cell::default(),
            profile: None,
            memo: RefCell::default(),
            orbits: Orbits::default(),
            maps: RefCell::default(),
        }
    }

    /// Takes another world of the same schema, and forgets all that it knew of the last.
    pub fn replace_world(&mut self, world: World, derived: Arc<[Option<Func>]>) {
        (self.world, self.derived) = (world, derived);
        self.fit_to_world();
        (self.memo, self.orbits, self.activities, self.maps) = Default::default();
        (self.runaways, self.has_runaways) = Default::default();
    }

    /// Sets what grows with the size of the world.
    pub fn fit_to_world(&mut self) {
        self.meter.allow_for(self.world.entities());
        self.world.keep_changes();
    }

    /// Does a piece of work whole or not at all, with exactly the outcome that Rhai alone would give.
    ///
    /// Lowered code never explains a failure. It gives up, and the work is undone and done again
    /// with every script interpreted.
    #[inline]
    pub fn exactly<C, T>(
        context: &mut C,
        host: impl Fn(&mut C) -> &mut Self,
        work: impl Fn(&mut C) -> Result<T>,
    ) -> Result<T> {
        let before = host(context).savepoint();
        let printed = host(context).printed.get_mut().lines.len();
        let mut result = work(context);
        if (host(context).meter.take_doubt() || result.is_err())
            && host(context).lowering.replace(false)
        {
            host(context).roll_back(before);
            host(context).printed.get_mut().truncate(printed);
            host(context).note_retry();
            result = work(context);
            host(context).meter.take_doubt();
            host(context).lowering.set(true);
        }
        let host = host(context);
        if result.is_err() {
            host.roll_back(before);
        }
        host.commit();
        result
    }

    /// The same, but a failure is recorded as a fault.
    #[inline]
    pub fn guarded<C, T>(
        context: &mut C,
        host: impl Fn(&mut C) -> &mut Self,
        subject: Option<Entity>,
        during: impl FnOnce() -> String,
        work: impl Fn(&mut C) -> Result<T>,
    ) -> Option<T> {
        let result = Self::exactly(context, &host, work);
        result.map_err(|error| host(context).fault(subject, during(), error)).ok()
    }

    #[cold]
    pub fn fault(&mut self, subject: Option<Entity>, during: String, error: Error) {
        self.commit();
        let fault = Fault::new(self, subject, during, error);
        self.record(subject, Happening::Fault(Box::new(fault)));
    }

    /// [`Self::exactly`] for work that only reads, begun while no script is running.
    #[inline(always)]
    pub fn read_exactly<T>(&self, work: impl Fn() -> Result<T>) -> Result<T> {
        let printed = self.printed.borrow().lines.len();
        match (work(), self.meter.take_doubt()) {
            (Ok(value), false) => Ok(value),
            _ if self.lowering.get() => self.read_interpreted(printed, &work),
            (result, _) => result,
        }
    }

    #[cold]
    fn read_interpreted<T>(&self, printed: usize, work: &dyn Fn() -> Result<T>) -> Result<T> {
        self.lowering.set(false);
        self.printed.borrow_mut().truncate(printed);
        self.note_retry();
        let result = work();
        self.meter.take_doubt();
        self.lowering.set(true);
        result
    }

    #[inline]
    pub fn savepoint(&self) -> Savepoint {
        let Self { logged, signals, .. } = *self;
        Savepoint { mark: self.world.mark(), records: self.records.len(), logged, signals }
    }

    pub fn roll_back(&mut self, to: Savepoint) {
        self.world.roll_back(to.mark);
        self.records.truncate(to.records);
        (self.logged, self.signals) = (to.logged, to.signals);
    }

    /// Does all of something or none of it.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let before = self.savepoint();
        work(self).inspect_err(|_| self.roll_back(before))
    }

    /// The same at the outermost level, after which nothing can undo it.
    pub fn transact<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let result = self.attempt(work);
        self.commit();
        result
    }

    #[inline]
    pub fn commit(&mut self) {
        self.world.commit();
        self.memo.get_mut().trim(|| self.world.entities());
        if !self.printed.get_mut().lines.is_empty() {
            self.records.append(&mut self.printed.get_mut().lines);
        }
    }

    #[inline(always)]
    pub fn record(&mut self, entity: Option<Entity>, what: Happening) {
        self.records.push(Record { time: self.world.time, entity, what });
    }

    pub fn take_records(&mut self) -> Vec<Record> {
        self.commit();
        (self.logged, self.printed.get_mut().bytes) = (0, 0);
        let room = self.records.len();
        std::mem::replace(&mut self.records, Vec::with_capacity(room))
    }

    /// A live entity's field as a script sees it. A list of entities is a lazy collection.
    #[inline]
    pub fn get(&self, entity: Entity, field: FieldId) -> Result<Value> {
        let info = &self.world.schema[field];
        Ok(match info.storage {
            _ if self.world.sort(field) == Sort::List => Collection::field(entity, field).into(),
            Storage::Derived(_) => return self.derive(entity, field),
            Storage::X => self.position(entity).x.into(),
            Storage::Y => self.position(entity).y.into(),

            _ => match (self.world.get(entity, field), info.default_from) {
                (Value::None, Some(fallback)) => return self.derive(entity, fallback),
                (Value::Entity(target), _) if !self.world.holds(target) => Value::None,
                (value, _) => value,
            },
        })
    }

    fn derive(&self, entity: Entity, field: FieldId) -> Result<Value> {
        self.derived[usize::from(field.0)]
            .as_ref()
            .map_or(Ok(Value::None), |derive| derive.call(self, entity))
    }

    /// Changes a live entity's field.
    pub fn set(&mut self, entity: Entity, field: FieldId, value: &Value) -> Result<()> {
        self.within_room(|host| match value {
            Value::List(_) | Value::Map(_) | Value::Object(_) => {
                host.world.assign(entity, field, &host.settled(value)?)
            }
            _ => host.world.assign(entity, field, value),
        })
    }

    /// Whether a script's assignment would change anything. After `a.b.c = 1` or `a.b.len()` Rhai
    /// assigns `a.b` its own value, even if it is read-only, so one that would not is skipped.
    pub fn would_change(&self, entity: Entity, field: FieldId, value: &Value) -> bool {
        match value.as_object::<Collection>() {
            Some(list) => {
                list.as_field() != Some((entity, field))
                    && !matches!(self.world.schema[field].storage, Storage::Derived(_))
            }
            None => !self.get(entity, field).is_ok_and(|present| present == *value),
        }
    }

    /// The value with any lazy collection in it made a list, so that it can be stored.
    pub fn settled(&self, value: &Value) -> Result<Value> {
        match value {
            Value::List(items) => items.iter().map(|item| self.settled(item)).collect(),
            Value::Map(map) if !map.is_empty() => {
                let entries = map.iter().map(|(key, item)| Ok((key.clone(), self.settled(item)?)));
                Ok(entries.collect::<Result<crate::pack::Map>>()?.into())
            }
            _ => match value.as_object::<Collection>() {
                Some(collection) => {
                    let members = collection.to_vec(self)?;
                    self.meter.watch_memory(members.len() * size_of::<Value>());
                    Ok(members.into_iter().collect())
                }
                None => Ok(value.clone()),
            },
        }
    }

    /// One item of a list or a collection. Below zero, the index counts from the end.
    pub fn item(&self, list: &Value, index: i64) -> Result<Value> {
        let members = if list.as_list().is_some() { list.clone() } else { self.settled(list)? };
        let members = members.as_list().unwrap_or_default();
        let from_start = if index < 0 { index + members.len() as i64 } else { index };
        match usize::try_from(from_start).ok().and_then(|index| members.get(index)) {
            Some(member) => Ok(member.clone()),
            None => bail!("there is no item {index} in a collection of {}", members.len()),
        }
    }

    /// Whether two values are the same. A row is also equal to its key and to its id.
    pub fn equal(&self, one: &Value, other: &Value) -> Result<bool> {
        match (one, other) {
            (Value::Entity(row), name @ (Value::Text(_) | Value::Int(_)))
            | (name @ (Value::Text(_) | Value::Int(_)), Value::Entity(row)) => {
                let kind = &self.world.schema[row.kind()];
                let Some(rows) = &kind.rows else {
                    bail!(
                        "a `{}` is never equal to {}: compare its `name` or its `id`",
                        kind.name,
                        name.describe()
                    );
                };
                let removed = name.as_text().is_some_and(|key| rows.was_removed(key));
                Ok(!removed && self.world.schema.resolve_row(Some(row.kind()), name)? == *row)
            }
            _ => Ok(one == other),
        }
    }

    /// A value as a script would write it, with entities by their labels.
    pub fn show(&self, value: &Value) -> String {
        let inner = |value: &Value| {
            if let Value::Text(text) = value { format!("{text:?}") } else { self.show(value) }
        };
        match value {
            Value::None => "()".into(),
            Value::Bool(flag) => flag.to_string(),
            Value::Int(number) => number.to_string(),
            Value::Float(number) => format!("{number:?}"),
            Value::Text(text) => text.to_string(),
            Value::Entity(entity) => self.label(*entity).to_string(),
            Value::List(items) => {
                format!("[{}]", items.iter().map(inner).collect::<Vec<_>>().join(", "))
            }
            Value::Map(map) => {
                let entries: Vec<_> =
                    map.iter().map(|(key, item)| format!("{key}: {}", inner(item))).collect();
                format!("#{{{}}}", entries.join(", "))
            }
            Value::Object(object) => object.noun().into(),
        }
    }

    /// The key of a catalogue's row.
    pub fn key(&self, row: Entity) -> Text {
        self.world.schema.row(row).map_or_else(Text::default, |row| row.key.clone())
    }

    /// The entity that a person means: the one with a name or an id, or else the only one with a label.
    pub fn resolve(&self, kind: Option<KindId>, name: &Value) -> Result<Entity> {
        self.world.resolve(kind, name).or_else(|error| {
            let all = kind.into_iter().flat_map(|kind| self.world.all(kind));
            let mut labelled = all.filter(|entity| name.as_text() == Some(&self.label(*entity)));
            labelled.next().filter(|_| labelled.next().is_none()).ok_or(error)
        })
    }

    /// A live entity's label, if that is text in a column.
    #[inline]
    pub fn stored_label(&self, entity: Entity) -> Option<&str> {
        let (world, field) = (&self.world, self.world.schema[entity.kind()].label);
        let label = world.holds(entity).then(|| world.value(entity, field))?;
        label.as_text().filter(|label| !label.is_empty() && world.sort(field) == Sort::Other)
    }

    /// What reports call an entity: its label, or failing that `"kind:id"`.
    pub fn label(&self, entity: Entity) -> Text {
        let label = self.world.find(entity).map(|entity| {
            let field = self.world.schema[entity.kind()].label;
            match self.world.schema[field].storage {
                Storage::Derived(_) if self.meter.is_idle() => {
                    let (script, subject) = (field.0.into(), entity.bits());
                    self.read_exactly(|| {
                        self.admit(script, subject)?;
                        self.get(entity, field).map_err(|error| self.blame(script, subject, error))
                    })
                }
                _ => self.get(entity, field),
            }
        });
        match label {
            Some(Ok(Value::Text(label))) if !label.is_empty() => label,
            // A label that is made of labels would otherwise go on after each had failed.
            Some(Err(error)) if error.is_limit() && !self.meter.is_idle() => {
                self.meter.halt(error);
                Text::default()
            }
            _ => self.world.schema.address(entity).into(),
        }
    }
}
