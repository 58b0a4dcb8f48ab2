//! Values on their way to and from the page, and the `$names` that a layout reads them by.

use serde_json::{Value as Json, json};

use crate::{
    Runtime,
    pack::{Entity, Error, Map, Result, Text, Value, bail},
};

/// The key that marks an entity in JSON. No map in a field has a key that starts so.
const REFERENCE: &str = "$ref";

/// The name under which a window or a tool sees the entity that it is for.
pub(super) const SELECTED: &str = "selected";

/// `kind:id`, or `catalogue:key`, since a row's place changes with a reload.
pub(super) fn address(runtime: &Runtime, entity: Entity) -> String {
    let schema = &runtime.packs().schema;
    match schema.row(entity) {
        Some(row) => format!("{}:{}", schema[entity.kind()].name, row.key),
        None => schema.address(entity),
    }
}

/// What an address names. It may have been deleted, or not be made yet.
pub(super) fn handle(runtime: &Runtime, address: &str) -> Result<Entity> {
    let Some((name, id)) = address.split_once(':') else { bail!("`{address}` names no entity") };
    let world = &runtime.host.world;
    let kind = world.schema.kind_named(name)?;
    match id.parse::<u32>() {
        Ok(id) if world.schema[kind].rows.is_none() && id < u32::MAX => {
            Ok(world.by_id(kind, id).unwrap_or(Entity::new(kind, id, Entity::NO_SLOT)))
        }
        _ => runtime.find(name, id),
    }
}

/// A row's description, or any other entity's label.
pub(super) fn description(runtime: &Runtime, entity: Entity) -> Text {
    let row = runtime.packs().schema.row(entity);
    match row.map(|_| runtime.get(entity, "description")) {
        Some(Ok(Value::Text(text))) if !text.is_empty() => text,
        _ => runtime.label(entity),
    }
}

pub(super) fn encode(runtime: &Runtime, value: &Value) -> Json {
    match value {
        Value::Entity(entity) => {
            json!({REFERENCE: address(runtime, *entity), "label": description(runtime, *entity)})
        }
        Value::List(items) => items.iter().map(|item| encode(runtime, item)).collect(),
        Value::Map(map) => map.iter().map(|(key, item)| (&**key, encode(runtime, item))).collect(),
        plain => json!(plain),
    }
}

fn decode(runtime: &Runtime, json: &Json) -> Result<Value> {
    Ok(match json {
        Json::Null => Value::None,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => number.as_i64().map_or(number.as_f64().into(), Value::from),
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => {
            items.iter().map(|item| decode(runtime, item)).collect::<Result<_>>()?
        }
        Json::Object(map) => match map.get(REFERENCE).and_then(Json::as_str) {
            Some(address) => handle(runtime, address)?.into(),
            None => Scope::of(runtime, map)?.0.into(),
        },
    })
}

/// The names that a layout can read.
#[derive(Default)]
pub(super) struct Scope(Map);

impl Scope {
    pub fn of(runtime: &Runtime, given: &serde_json::Map<String, Json>) -> Result<Self> {
        let entries =
            given.iter().map(|(key, item)| Ok((key.as_str().into(), decode(runtime, item)?)));
        entries.collect::<Result<_>>().map(Self)
    }

    /// Adds an entity as `selected`.
    pub fn with(mut self, entity: Option<Entity>) -> Self {
        self.0.insert(SELECTED.into(), entity.into());
        self
    }

    /// Text such as `$name.field.0` is looked up, and anything else stands for itself.
    pub fn read(&self, runtime: &Runtime, written: &Value) -> Result<Value> {
        let Some(path) = written.as_text().and_then(|text| text.strip_prefix('$')) else {
            return Ok(written.clone());
        };
        let mut parts = path.split('.');
        let root = parts.next().and_then(|name| self.0.get(name)).cloned().unwrap_or_default();
        parts.try_fold(root, |value, part| match value {
            Value::None => Ok(Value::None),
            Value::Entity(entity) => runtime.get(entity, part),
            Value::Map(map) => Ok(map.get(part).cloned().unwrap_or_default()),
            Value::List(items) => {
                let index = part.parse::<usize>();
                let index = index.map_err(|_| Error::new(format!("a list has no `{part}`")))?;
                Ok(items.get(index).cloned().unwrap_or_default())
            }
            other => bail!("{} has no `{part}`", other.describe()),
        })
    }
}
