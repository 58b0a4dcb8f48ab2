//! The types of fields and params, and how a value is made to fit one.

use std::sync::Arc;

use super::{At, Entity, Error, KindId, Map, Node, Result, Row, Schema, Text, Value, bail};

/// How deep the lists and maps in a field may nest.
const MAX_DEPTH: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Type {
    Bool,
    Int,
    Float,
    Text,
    Choice(Arc<[Text]>),
    /// A reference to one kind, or to any.
    Ref(Option<KindId>),
    Optional(Box<Type>),
    List(Box<Type>),
    Map,
    /// Whatever a derived field's expression gives.
    Any,
}

/// Turns an id, a name or `"kind:id"` into the entity that it names.
pub(crate) type Resolve<'a> = &'a dyn Fn(Option<KindId>, &Value) -> Result<Entity>;

impl Type {
    pub const NAMES: [&str; 7] = ["bool", "int", "float", "text", "map", "entity", "rules"];

    pub fn optional(self) -> Self {
        Self::Optional(Box::new(self))
    }

    pub fn list(self) -> Self {
        Self::List(Box::new(self))
    }

    /// Reads `float`, `ship`, `ship?` or `[ship]`.
    fn parse(text: &str, schema: &Schema) -> Result<Self> {
        if let Some(inner) = text.strip_suffix('?') {
            return Ok(Self::simple(inner, schema)?.optional());
        }
        match text.strip_prefix('[').and_then(|text| text.strip_suffix(']')) {
            Some(inner) => Ok(Self::simple(inner, schema)?.list()),
            None => Self::simple(text, schema),
        }
    }

    fn simple(name: &str, schema: &Schema) -> Result<Self> {
        Ok(match name {
            "bool" => Self::Bool,
            "int" => Self::Int,
            "float" => Self::Float,
            "text" => Self::Text,
            "map" => Self::Map,
            "entity" => Self::Ref(None),
            kind => Self::Ref(Some(schema.kind_named(kind).map_err(|_| {
                let known =
                    Self::NAMES.into_iter().chain(schema.kinds.iter().map(|kind| &*kind.name));
                Error::new(format!("`{kind}` is not a type or a kind")).suggest(kind, known)
            })?)),
        })
    }

    /// The kind referred to, if the type is a reference or an optional one.
    pub fn target(&self) -> Option<Option<KindId>> {
        match self {
            Self::Ref(kind) => Some(*kind),
            Self::Optional(inner) => inner.target(),
            _ => None,
        }
    }

    /// The kind listed, if the type is a list of references.
    pub fn listed(&self) -> Option<Option<KindId>> {
        if let Self::List(item) = self { item.target() } else { None }
    }

    pub fn zero(&self) -> Value {
        match self {
            Self::Bool => false.into(),
            Self::Int => 0.into(),
            Self::Float => 0.0.into(),
            Self::Text => "".into(),
            Self::Choice(choices) => choices.first().cloned().into(),
            Self::List(_) => Vec::new().into(),
            Self::Map => Map::default().into(),
            Self::Ref(_) | Self::Optional(_) | Self::Any => Value::None,
        }
    }

    pub fn noun(&self) -> &'static str {
        match self {
            Self::Bool => "`true` or `false`",
            Self::Int => "a whole number",
            Self::Float => "a finite number",
            Self::Text | Self::Choice(_) => "text",
            Self::Ref(_) => "an entity, its id or its name",
            Self::Optional(inner) => inner.noun(),
            Self::List(_) => "a list",
            Self::Map => "a map",
            Self::Any => "plain data",
        }
    }

    fn fit(&self, name: &str, value: &Value, resolve: Resolve) -> Result<Value> {
        let fitted = match (self, value) {
            (Self::Optional(_), Value::None)
            | (Self::Bool, Value::Bool(_))
            | (Self::Text, Value::Text(_)) => Some(value.clone()),
            (Self::Optional(inner), _) => return inner.fit(name, value, resolve),
            (Self::Int, _) => value.as_int().map(Value::Int),
            (Self::Float, _) => {
                value.as_float().filter(|number| number.is_finite()).map(Value::Float)
            }
            (Self::Choice(choices), Value::Text(text)) => {
                let unknown =
                    || Error::new(format!("`{name}` cannot be `{text}`")).suggest(text, &**choices);
                Some(
                    choices
                        .iter()
                        .find(|choice| *choice == text)
                        .ok_or_else(unknown)?
                        .clone()
                        .into(),
                )
            }
            (
                Self::Ref(kind),
                Value::Entity(_) | Value::Int(_) | Value::Float(_) | Value::Text(_),
            ) => Some(resolve(*kind, value)?.into()),
            (Self::List(item), Value::List(items)) => Some(
                items.iter().map(|value| item.fit(name, value, resolve)).collect::<Result<_>>()?,
            ),
            (Self::Map, Value::Map(_)) | (Self::Any, _) => Some(storable(name, value, 0)?),
            _ => None,
        };
        fitted.ok_or_else(|| {
            Error::new(format!(
                "`{name}` must be {}, but this is {}",
                self.noun(),
                value.describe()
            ))
        })
    }
}

/// Refuses what a save could not hold, and puts keys in order, so that a save does not show who made a map.
fn storable(name: &str, value: &Value, depth: usize) -> Result<Value> {
    match value {
        _ if depth > MAX_DEPTH => bail!("`{name}` cannot nest more than {MAX_DEPTH} deep"),
        Value::Float(number) if !number.is_finite() => bail!("`{name}` cannot hold `{number}`"),
        Value::Object(object) => bail!("`{name}` cannot hold {}", object.noun()),
        Value::List(items) => items.iter().map(|item| storable(name, item, depth + 1)).collect(),
        Value::Map(map) if map.keys().any(|key| key.starts_with('$')) => {
            bail!("the keys in `{name}` cannot start with `$`")
        }
        Value::Map(map) => {
            let mut map = map
                .iter()
                .map(|(key, item)| Ok((key.clone(), storable(name, item, depth + 1)?)))
                .collect::<Result<Map>>()?;
            map.sort_unstable_keys();
            Ok(map.into())
        }
        _ => Ok(value.clone()),
    }
}

/// What a field, a param or a setting may hold: a type, and for numbers a range.
#[derive(Clone, Debug)]
pub(crate) struct Domain {
    pub ty: Type,
    pub min: f64,
    pub max: f64,
}

impl From<Type> for Domain {
    fn from(ty: Type) -> Self {
        Self { ty, min: f64::NEG_INFINITY, max: f64::INFINITY }
    }
}

impl Domain {
    /// Reads a row's `type` or `one_of`, and its `min` and `max`. Without a type it takes `implied`.
    pub fn read(row: &Row, schema: &Schema, implied: Option<Type>) -> Result<Self> {
        let ty = match (row.get("one_of"), row.get("type"), implied) {
            (Some(choices), ..) => match choices.texts()? {
                texts if (1..=256).contains(&texts.len()) => Type::Choice(texts.into()),
                _ => bail!(choices.span => "`one_of` lists from 1 to 256 choices"),
            },
            (None, Some(name), _) => Type::parse(name.text()?, schema).at(&name.span)?,
            (None, None, Some(implied)) => implied,
            (None, None, None) => bail!(row.span => "`{}` needs a `type`", row.key),
        };
        let bound = |key, open| row.get(key).map_or(Ok(open), Node::number);
        Ok(Self { ty, min: bound("min", f64::NEG_INFINITY)?, max: bound("max", f64::INFINITY)? })
    }

    /// The value as it is stored: `30` becomes `30.0` for a float, and a name becomes its entity.
    pub fn fit(&self, name: &str, value: &Value, resolve: Resolve) -> Result<Value> {
        let value = self.ty.fit(name, value, resolve)?;
        match value.as_float() {
            Some(number) if number < self.min => {
                bail!("`{name}` must be at least {}, but this is {number}", self.min)
            }
            Some(number) if number > self.max => {
                bail!("`{name}` must be at most {}, but this is {number}", self.max)
            }
            _ => Ok(value),
        }
    }
}
