//! Finds entities by id, by name and by `"kind:id"`.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::World;
use crate::pack::{Entity, Error, FieldId, KindId, Result, Scale, Text, Value, bail};

/// Those that have one name: how many, and the exclusive or of their slots, which tells the only one.
#[derive(Clone, Copy, Debug, Default)]
struct Holders {
    count: usize,
    slots: usize,
}

type Index = FxHashMap<Text, Holders>;

/// An index for each field of names, made when it is first needed and kept true from then on.
#[derive(Debug, Default)]
pub(super) struct Names(Mutex<FxHashMap<FieldId, Index>>);

impl Clone for Names {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Names {
    /// Notes that a field's value is being replaced.
    pub fn rewrite(&mut self, field: FieldId, slot: usize, old: &Value, new: &Value) {
        let indexes = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        let Some(index) = indexes.get_mut(&field) else { return };
        if let Some((name, holders)) =
            old.as_text().and_then(|old| Some((old, index.get_mut(old)?)))
        {
            *holders = Holders { count: holders.count - 1, slots: holders.slots ^ slot };
            if holders.count == 0 {
                index.remove(name);
            }
        }
        enter(index, slot, new);
    }
}

fn enter(index: &mut Index, slot: usize, name: &Value) {
    if let Value::Text(name) = name
        && !name.is_empty()
    {
        let holders = index.entry(name.clone()).or_default();
        *holders = Holders { count: holders.count + 1, slots: holders.slots ^ slot };
    }
}

impl World {
    /// The entity that a value names. With no kind, text must be `"kind:id"` or `"kind:name"`.
    pub fn resolve(&self, kind: Option<KindId>, name: &Value) -> Result<Entity> {
        let schema = &self.schema;
        match (kind, name) {
            (_, Value::Entity(entity)) => {
                let entity = self.live(*entity)?;
                let found = &schema[entity.kind()];
                match kind {
                    Some(kind) if kind != entity.kind() => {
                        bail!("expected a `{}`, found a `{}`", schema[kind].name, found.name)
                    }
                    None if found.owner.is_some() => {
                        bail!("a field cannot refer to a queued order or a rule")
                    }
                    _ => Ok(entity),
                }
            }
            (None, _) => {
                let (kind, name) = self.split_address(name)?;
                self.resolve(Some(kind), &name)
            }
            (Some(kind), _) if schema[kind].rows.is_some() => schema.resolve_row(Some(kind), name),
            (Some(kind), Value::Text(name)) => {
                self.only_named(kind, name).ok_or_else(|| self.why_not_named(kind, name))
            }
            (Some(kind), _) => match name.as_int() {
                Some(id) => (u32::try_from(id).ok().and_then(|id| self.by_id(kind, id)))
                    .ok_or_else(|| {
                        Error::new(format!("there is no `{}` with the id {id}", schema[kind].name))
                    }),
                None => bail!("expected an id or a name, found {}", name.describe()),
            },
        }
    }

    pub(super) fn split_address(&self, address: &Value) -> Result<(KindId, Value)> {
        let Some((kind, name)) = address.as_text().and_then(|text| text.split_once(':')) else {
            bail!("expected `\"kind:id\"` or `\"kind:name\"`, found {}", address.describe());
        };
        let name = name.trim();
        Ok((
            self.schema.kind_named(kind.trim())?,
            name.parse::<i64>().map_or(name.into(), Value::Int),
        ))
    }

    /// The same as [`Self::resolve`], without the work of saying why there is none.
    pub fn lookup(&self, kind: KindId, name: &Value) -> Option<Entity> {
        match (&self.schema[kind].rows, name) {
            (Some(rows), Value::Text(key)) => rows.get(key),
            (Some(rows), Value::Int(_) | Value::Float(_)) => rows.get(&name.as_int()?.to_string()),
            (None, Value::Text(name)) => self.only_named(kind, name),
            _ => self.resolve(Some(kind), name).ok(),
        }
    }

    fn only_named(&self, kind: KindId, name: &str) -> Option<Entity> {
        let field = self.schema[kind].name_field;
        let mut indexes = self.names.0.lock().unwrap_or_else(PoisonError::into_inner);
        let index = indexes.entry(field).or_insert_with(|| {
            let mut index = Index::default();
            self.all(kind).for_each(|one| enter(&mut index, one.slot(), self.value(one, field)));
            index
        });
        let holders = index.get(name).filter(|holders| holders.count == 1)?;
        self.table(kind).slots[holders.slots]
    }

    #[cold]
    fn why_not_named(&self, kind: KindId, name: &str) -> Error {
        let (noun, field) = (&self.schema[kind].name, self.schema[kind].name_field);
        let name_of = |one| self.value(one, field).as_text().filter(|name| !name.is_empty());
        let mut holders = self.all(kind).filter(|one| name_of(*one) == Some(name));
        let error = match holders.next().zip(holders.next()) {
            Some((first, second)) => Error::new(format!(
                "more than one `{noun}` is named `{name}`"
            ))
            .help(format!("use an id, such as {} or {}", first.id(), second.id())),
            None => Error::new(format!("there is no `{noun}` named `{name}`"))
                .suggest(name, self.all(kind).filter_map(name_of)),
        };
        error.after_effort(self.table(kind).len() * Scale::ENTRY)
    }
}
