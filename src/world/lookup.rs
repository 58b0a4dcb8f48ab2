//! Finds entities by id, by name and by `"kind:id"`.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::World;
use crate::pack::{Entity, Error, KindId, Result, Text, Value, bail};

/// The first two holders of each name, which is enough to tell that one is ambiguous.
type Holders = FxHashMap<Text, (Entity, Option<Entity>)>;

/// An index of each kind's names, made when first needed and again when they have changed.
#[derive(Debug, Default)]
pub(super) struct Names(Mutex<FxHashMap<KindId, (u64, Holders)>>);

impl Clone for Names {
    fn clone(&self) -> Self {
        Self::default()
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
            (Some(kind), Value::Text(name)) => self.named(kind, name),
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

    fn named(&self, kind: KindId, name: &str) -> Result<Entity> {
        let field = self.schema[kind].name_field;
        let mut cache = self.names.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (version, holders) = cache.entry(kind).or_default();
        let present = self.version_of(field).max(self.version_of(self.schema[kind].membership()));
        if *version != present {
            *version = present;
            holders.clear();
            for entity in self.all(kind) {
                if let Value::Text(name) = self.get(entity, field)
                    && !name.is_empty()
                {
                    let holder = holders
                        .entry(name)
                        .and_modify(|(_, second)| *second = second.or(Some(entity)));
                    holder.or_insert((entity, None));
                }
            }
        }
        let kind = &self.schema[kind].name;
        match holders.get(name) {
            Some((entity, None)) => Ok(*entity),
            Some((first, Some(second))) => Err(Error::new(format!(
                "more than one `{kind}` is named `{name}`"
            ))
            .help(format!("use an id, such as {} or {}", first.id(), second.id()))),
            None => {
                let mut known: Vec<_> = holders.keys().collect();
                known.sort();
                Err(Error::new(format!("there is no `{kind}` named `{name}`")).suggest(name, known))
            }
        }
    }
}
