//! The Rust types that host functions take and give, and what scripts know them as.

use std::sync::Arc;

use super::Answer;
use crate::{
    host::{Collection, Func, Host},
    pack::{Entity, Map, Result, Text, Value},
};

/// The type of an argument or a result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sig {
    Nothing,
    Bool,
    Int,
    Float,
    Text,
    Entity,
    Collection,
    Func,
    List,
    /// An array of collections.
    Groups,
    Map,
    Answer,
    /// A row of the catalogue, or its key or id.
    Row(&'static str),
    Any,
    Optional(&'static Sig),
}

impl Sig {
    /// What the reference calls it.
    pub fn name(self) -> String {
        match self {
            Self::Nothing => "()".into(),
            Self::Func => "closure".into(),
            Self::List | Self::Groups => "array".into(),
            Self::Row(_) => "row".into(),
            Self::Optional(inner) => format!("{}?", inner.name()),
            _ => format!("{self:?}").to_lowercase(),
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Nothing => "nothing",
            Self::Bool => "`true` or `false`",
            Self::Int => "a whole number",
            Self::Float => "a number",
            Self::Text => "text",
            Self::Entity => "an entity",
            Self::Collection => "a collection or an array of entities",
            Self::Func => "a closure",
            Self::List | Self::Groups => "an array",
            Self::Map => "a map",
            Self::Answer => "an answer",
            Self::Row(_) => "a row, its key or its id",
            Self::Any => "anything",
            Self::Optional(inner) => inner.noun(),
        }
    }
}

pub(crate) trait Param: Sized {
    const SIG: Sig;

    /// Nothing if the value is of another type; an error if it is of this one but cannot be used.
    fn from_value(host: &Host, value: &Value) -> Result<Option<Self>>;

    fn into_value(self) -> Value;
}

macro_rules! params {
    ($($ty:ty: $sig:ident, |$host:pat_param, $value:ident| $from:expr;)*) => {$(
        impl Param for $ty {
            const SIG: Sig = Sig::$sig;

            #[inline]
 fn from_value($host: &Host, $value: &Value) -> Result<Option<Self>> {
                Ok($from)
            }

            fn into_value(self) -> Value {
                self.into()
            }
        }
    )*};
}

params! {
    (): Nothing, |_, value| matches!(value, Value::None).then_some(());
    bool: Bool, |_, value| if let Value::Bool(flag) = value { Some(*flag) } else { None };
    i64: Int, |_, value| value.as_int();
    f64: Float, |_, value| value.as_float().filter(|number| !number.is_nan());
    Text: Text, |_, value| if let Value::Text(text) = value { Some(text.clone()) } else { None };
    Value: Any, |_, value| Some(value.clone());
    Vec<Value>: List, |_, value| value.as_list().map(Vec::from);
    Arc<Map>: Map, |host, value| host.settled(value)?.as_map().cloned();
    Entity: Entity, |host, value| value.as_entity().map(|entity| host.world.live(entity)).transpose()?;
    Func: Func, |_, value| value.as_object().cloned();
    Answer: Answer, |_, value| value.as_object().cloned();
    Arc<Collection>: Collection, |host, value| match value.as_list() {
        Some(items) => {
            let entities = items.iter().map(|item| Entity::from_value(host, item));
            entities.collect::<Result<Option<Vec<_>>>>()?.map(|items| Arc::new(Collection::items(items))) } None => value.to_object(),
    };
}

impl Param for Vec<Collection> {
    const SIG: Sig = Sig::Groups;

    fn from_value(_: &Host, value: &Value) -> Result<Option<Self>> {
        Ok(value
            .as_list()
            .and_then(|groups| groups.iter().map(|group| group.as_object().cloned()).collect()))
    }

    fn into_value(self) -> Value {
        self.into_iter().collect()
    }
}

macro_rules! rows {
    ($($name:ident: $catalogue:literal, $kind:ident;)*) => {$(
        pub(crate) struct $name(pub Entity);

        impl Param for $name {
            const SIG: Sig = Sig::Row($catalogue);

            #[inline]
            fn from_value(host: &Host, value: &Value) -> Result<Option<Self>> {
                let kind = host.world.schema.$kind;
                Ok(Some(Self(match value {
                    Value::Entity(row) if row.kind() == kind => *row,
                    _ => host.world.resolve(Some(kind), value)?,
                })))
            }

            fn into_value(self) -> Value {
                self.0.into()
            }
        }
    )*};
}

rows! {
    Action: "actions", actions;
    Condition: "conditions", conditions;
Event: "events", events;
}

impl From<Arc<Collection>> for Value {
    fn from(collection: Arc<Collection>) -> Self {
        Self::Object(collection)
    }
}

impl<T: Param> Param for Option<T> {
    const SIG: Sig = Sig::Optional(&T::SIG);

    fn from_value(host: &Host, value: &Value) -> Result<Option<Self>> {
        if matches!(value, Value::None) {
            Ok(Some(None))
        } else {
            Ok(T::from_value(host, value)?.map(Some))
        }
    }

    fn into_value(self) -> Value {
        self.map(T::into_value).into()
    }
}

impl From<Func> for Value {
    fn from(func: Func) -> Self {
        Self::Object(Arc::new(func))
    }
}

impl From<Answer> for Value {
    fn from(answer: Answer) -> Self {
        Self::Object(Arc::new(answer))
    }
}
