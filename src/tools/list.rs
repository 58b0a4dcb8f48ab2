//! A catalogue's rows as merged, and which pack set each field.

use indexmap::IndexMap;
use serde::{Serialize, Serializer, ser::SerializeMap};

use crate::{
    Runtime,
    pack::{Catalogue, Change, Entity, Error, Result, Row, Shape, Storage, Text, Value},
};

/// One row of a catalogue.
///
/// As JSON it is an object of `key`, each field, and `set_by`, which maps a field's path to its pack.
/// If any field has relative changes, `changed_by` maps its path to the steps that made its value.
#[derive(Clone, Debug)]
pub struct ListedRow {
    /// Its key.
    pub key: Text,
    /// Its values, with nested ones such as `params.percent` each on their own.
    pub fields: Vec<ListedField>,
    nested: Value,
}

/// One value of a row.
#[derive(Clone, Debug)]
pub struct ListedField {
    /// Its name, after those that it is nested in.
    pub path: String,
    /// The value.
    pub value: Value,
    /// The pack that last set it, or nothing if it is the schema's default.
    pub set_by: Option<Text>,
    /// If it has relative changes: the value that they started from, unless that is the schema's
    /// default, and then each of them.
    pub changed_by: Vec<ListedChange>,
}

/// One step towards a field's value.
#[derive(Clone, Debug, Serialize)]
pub struct ListedChange {
    /// The pack that took it.
    pub pack: Text,
    /// What the pack wrote: a value, or a change such as `(times: 2)`.
    pub wrote: Value,
}

fn steps(changes: &[Change]) -> Vec<ListedChange> {
    if changes.last().is_none_or(|last| last.overwrites) {
        return Vec::new();
    }
    let start = changes.iter().rposition(|change| change.overwrites).unwrap_or(0);
    let step = |change: &Change| ListedChange {
        pack: change.pack().clone(),
        wrote: change.written.clone(),
    };
    changes[start..].iter().map(step).collect()
}

/// The rows of a catalogue, or of `schema`, `schedule` or `settings`.
pub fn list(runtime: &Runtime, catalogue: &str) -> Result<Vec<ListedRow>> {
    let catalogues = &runtime.packs().catalogues;
    let unknown = || {
        Error::new(format!("there is no catalogue `{catalogue}`"))
            .suggest(catalogue, catalogues.keys())
    };
    let rows = catalogues.get(catalogue).ok_or_else(unknown)?.rows.values();
    let entities = runtime.all(catalogue).unwrap_or_default();
    let listed = rows.enumerate().map(|(index, row)| {
        let mut fields = Vec::new();
        let mut nested = flatten(row, Shape::of(catalogue), "", &mut fields);
        for (name, value) in
            entities.get(index).into_iter().flat_map(|entity| columns(runtime, *entity))
        {
            if !nested.contains_key(&name) && name.as_ref() != "params" {
                fields.push(ListedField {
                    path: name.to_string(),
                    value: value.clone(),
                    set_by: None,
                    changed_by: Vec::new(),
                });
            }
            // A reference to a row that has been removed is empty, whatever was written.
            if value == Value::None || !nested.contains_key(&name) {
                nested.insert(name, value);
            }
        }
        ListedRow { key: row.key.clone(), fields, nested: nested.into() }
    });
    Ok(listed.collect())
}

fn flatten(row: &Row, shape: Shape, prefix: &str, fields: &mut Vec<ListedField>) -> crate::Map {
    let mut values = crate::Map::default();
    for (name, entry) in &row.fields {
        let path = match prefix.strip_suffix('.').filter(|_| shape.shorthand() == Some(name)) {
            Some(path) => path.into(),
            None => format!("{prefix}{name}"),
        };
        fields.push(ListedField {
            path,
            value: entry.value.value(),
            set_by: Some(entry.span.source.pack.clone()),
            changed_by: row
                .history
                .fields
                .get(name)
                .map(|changes| steps(changes))
                .unwrap_or_default(),
        });
        values.insert(name.clone(), entry.value.value());
    }
    for (name, Catalogue { rows, .. }) in &row.nested {
        let shape = shape.nested(name).unwrap_or_default();
        let inner = rows.iter().map(|(key, row)| {
            let mut values = flatten(row, shape, &format!("{prefix}{name}.{key}."), fields);
            let value = values.shift_remove("value");
            (&**key, value.unwrap_or(values.into()))
        });
        values.insert(name.clone(), Value::map(inner));
    }
    values
}

/// Every stored column of a row, defaults included.
fn columns(runtime: &Runtime, row: Entity) -> impl Iterator<Item = (Text, Value)> {
    let world = &runtime.host.world;
    let stored = world.schema[row.kind()].fields.iter().filter(|field| {
        world.schema[**field].storage == Storage::Column || &*world.schema[**field].name == "params"
    });
    stored.map(move |&field| {
        let value = world.get(row, field);
        (
            world.schema[field].name.clone(),
            value.as_entity().map_or(value, |row| world.schema.address(row).into()),
        )
    })
}

impl Serialize for ListedRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("key", &self.key)?;
        for (name, value) in self.nested.as_map().into_iter().flat_map(|fields| fields.iter()) {
            map.serialize_entry(name, value)?;
        }
        let set_by: IndexMap<_, _> = self
            .fields
            .iter()
            .filter_map(|field| Some((&field.path, field.set_by.as_ref()?)))
            .collect();
        map.serialize_entry("set_by", &set_by)?;
        let changed = self.fields.iter().filter(|field| !field.changed_by.is_empty());
        let changed_by: IndexMap<_, _> =
            changed.map(|field| (&field.path, &field.changed_by)).collect();
        if !changed_by.is_empty() {
            map.serialize_entry("changed_by", &changed_by)?;
        }
        map.end()
    }
}
