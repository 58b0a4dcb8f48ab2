//! Settings, and the params of a row or a step.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    At, Domain, Error, Map, Resolve, Result, Row, Schema, Text, Type, Value, bail, gather,
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Tunables {
    /// Each value under its name, and under any earlier name that a script may still use.
    pub values: Arc<Map>,
    declared: Vec<(Vec<Text>, Domain)>,
    /// The place among those of each name.
    places: FxHashMap<Text, usize>,
}

impl Tunables {
    pub const KEYS: [&str; 6] = ["value", "type", "one_of", "min", "max", "doc"];

    pub fn read<'a>(rows: impl Iterator<Item = &'a Row>, schema: &Schema) -> Result<Self> {
        let (mut values, mut declared, mut places): (Map, Vec<_>, FxHashMap<_, _>) =
            Default::default();
        gather(rows.map(|row| {
            row.only("a param or setting", &Self::KEYS)?;
            let Some(given) = row.fields.get("value").map(|entry| &entry.value) else {
                bail!(row.span => "`{}` needs a `value`", row.key);
            };
            let value = given.value();
            // A mod that writes `"35"` over `30` has made a mistake, not changed the type.
            let domain =
                Domain::read(row, schema, implied(row.first_value.as_ref().unwrap_or(&value)))?;
            let value = domain
                .fit(&row.key, &value, &|kind, name| schema.resolve_row(kind, name))
                .at(&given.span)?;
            values.extend(row.names().map(|name| (name, value.clone())));
            places.extend(row.names().map(|name| (name, declared.len())));
            declared.push((row.names().collect(), domain));
            Ok(())
        }))?;
        Ok(Self { values: Arc::new(values), declared, places })
    }

    /// What each may hold, in the order declared.
    pub fn domains(&self) -> impl Iterator<Item = &Domain> {
        self.declared.iter().map(|(_, domain)| domain)
    }

    pub fn domain(&self, name: &str) -> Option<&Domain> {
        self.declared(name).map(|(_, domain)| domain)
    }

    fn declared(&self, name: &str) -> Option<&(Vec<Text>, Domain)> {
        self.declared.get(*self.places.get(name)?)
    }

    /// Checks one of a rule's own values for these params.
    pub fn fit(&self, owner: &str, name: &str, value: &Value, resolve: Resolve) -> Result<Value> {
        let unknown = || {
            Error::new(format!("`{owner}` has no param `{name}`")).suggest(name, self.values.keys())
        };
        self.declared(name).ok_or_else(unknown)?.1.fit(name, value, resolve)
    }

    /// The values, with a rule's own laid over them.
    pub fn with(&self, overrides: &Map) -> Arc<Map> {
        let mut values = self.values.clone();
        for (name, value) in overrides {
            for name in self.declared(name).into_iter().flat_map(|(names, _)| names) {
                Arc::make_mut(&mut values).insert(name.clone(), value.clone());
            }
        }
        values
    }
}

/// The type that a value has when none is declared.
fn implied(value: &Value) -> Option<Type> {
    match value {
        Value::Bool(_) => Some(Type::Bool),
        Value::Int(_) | Value::Float(_) => Some(Type::Float),
        Value::Text(_) => Some(Type::Text),
        Value::Map(_) => Some(Type::Map),
        Value::List(items) => Some(items.first().and_then(implied).unwrap_or(Type::Any).list()),
        _ => None,
    }
}
