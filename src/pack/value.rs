//! The values that fields, params and scripts hold.

use std::{any::Any, cmp::Ordering, fmt, hash, num::NonZeroU64, sync::Arc};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Serialize, Serializer};

use super::Scale;

/// Shared, immutable text.
pub type Text = Arc<str>;

/// Named values, in the order that they were written.
pub type Map = IndexMap<Text, Value, FxBuildHasher>;

/// A kind's place in the schema.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct KindId(pub(crate) u8);

/// A field's place in the schema, which is also its column's place in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FieldId(pub(crate) u16);

/// A handle to an entity, a queued order, a rule or a catalogue row. Handles sort by id.
///
/// It packs the id, the kind and the entity's slot in the columns. The slot is only a hint, so a
/// handle stays good across a reload, and never comes to mean another entity.
#[derive(Clone, Copy)]
pub struct Entity(NonZeroU64);

impl Entity {
    const SLOT_BITS: u32 = 24;
    /// The slot of an entity that does not exist.
    pub(crate) const NO_SLOT: usize = (1 << Self::SLOT_BITS) - 1;

    /// The id is stored plus one, so that id 0 is an id like any other.
    pub(crate) fn new(kind: KindId, id: u32, slot: usize) -> Self {
        let bits = (u64::from(id) + 1) << 32 | u64::from(kind.0) << Self::SLOT_BITS | slot as u64;
        Self(NonZeroU64::new(bits).unwrap_or(NonZeroU64::MAX))
    }

    /// The number that names the entity among those of its kind.
    pub fn id(self) -> u32 {
        (self.0.get() >> 32) as u32 - 1
    }

    /// The handle as one word, which is never zero.
    #[inline]
    pub(crate) fn bits(self) -> u64 {
        self.0.get()
    }

    #[inline]
    pub(crate) fn from_bits(bits: u64) -> Option<Self> {
        NonZeroU64::new(bits).map(Self)
    }

    #[inline]
    pub(crate) fn kind(self) -> KindId {
        KindId(self.identity() as u8)
    }

    pub(crate) fn slot(self) -> usize {
        self.0.get() as usize & Self::NO_SLOT
    }

    /// Whether two words are the same entity, or both nothing.
    #[inline(always)]
    pub(crate) fn are_same(one: u64, other: u64) -> bool {
        (one ^ other) >> Self::SLOT_BITS == 0
    }

    fn identity(self) -> u64 {
        self.0.get() >> Self::SLOT_BITS
    }
}

impl PartialEq for Entity {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Entity {}

impl Ord for Entity {
    fn cmp(&self, other: &Self) -> Ordering {
        self.identity().cmp(&other.identity())
    }
}

impl PartialOrd for Entity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl hash::Hash for Entity {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Entity({}:{})", self.kind().0, self.id())
    }
}

/// A value that lives only while a script runs, such as a lazy collection or a closure.
pub trait Object: Any + Send + Sync {
    /// What a message calls it, with its article.
    fn noun(&self) -> &'static str;

    /// Adds whatever it keeps alive.
    #[doc(hidden)]
    fn weigh(&self, _scale: &mut Scale, _depth: usize) -> Option<()> {
        Some(())
    }
}

impl fmt::Debug for dyn Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.noun())
    }
}

impl PartialEq for dyn Object {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::addr_eq(self, other)
    }
}

/// Anything that a field can hold or a script can compute.
#[derive(Clone, Debug, Default, PartialEq)]
// With a whole word for its tag, a value is quicker to copy.
#[repr(u64)]
pub enum Value {
    /// No value: `()` in a script, `None` in RON.
    #[default]
    None,
    /// A flag.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A quantity.
    Float(f64),
    /// Text, or one of a field's choices.
    Text(Text),
    /// A reference.
    Entity(Entity),
    /// A list.
    List(Arc<[Value]>),
    /// Named values.
    Map(Arc<Map>),
    /// Something of a script's own. No field holds one.
    Object(Arc<dyn Object>),
}

impl Value {
    /// A map of the given entries.
    pub fn map<'a>(entries: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        entries.into_iter().map(|(key, value)| (key.into(), value)).collect::<Map>().into()
    }

    /// The number, whether it is whole or not.
    pub fn as_float(&self) -> Option<f64> {
        match *self {
            Self::Float(number) => Some(number),
            Self::Int(number) => Some(number as f64),
            _ => None,
        }
    }

    /// The flag, if it is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(flag) = self { Some(*flag) } else { None }
    }

    /// The number, if it is whole: `3.0` is as good as `3`.
    pub fn as_int(&self) -> Option<i64> {
        match *self {
            Self::Int(number) => Some(number),
            Self::Float(number) if number.fract() == 0.0 && number.abs() < 9e18 => {
                Some(number as i64)
            }
            _ => None,
        }
    }

    /// The text, if the value is text.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The entity, if the value is a reference.
    pub fn as_entity(&self) -> Option<Entity> {
        if let Self::Entity(entity) = self { Some(*entity) } else { None }
    }

    /// The items, if the value is a list.
    pub fn as_list(&self) -> Option<&[Value]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    /// The entries, if the value is a map.
    pub fn as_map(&self) -> Option<&Arc<Map>> {
        if let Self::Map(map) = self { Some(map) } else { None }
    }

    pub(crate) fn as_object<T: Object>(&self) -> Option<&T> {
        let Self::Object(object) = self else { return None };
        (&**object as &dyn Any).downcast_ref()
    }

    #[inline]
    pub(crate) fn to_object<T: Object>(&self) -> Option<Arc<T>> {
        let Self::Object(object) = self else { return None };
        (object.clone() as Arc<dyn Any + Send + Sync>).downcast().ok()
    }

    /// A flag, a number or a reference as one word. Anything else is zero.
    #[inline]
    pub(crate) fn to_word(&self) -> u64 {
        match self {
            Self::Bool(flag) => u64::from(*flag),
            Self::Int(number) => number.cast_unsigned(),
            Self::Float(number) => number.to_bits(),
            Self::Entity(entity) => entity.bits(),
            _ => 0,
        }
    }

    /// Drops the value, with no call for one that owns nothing.
    #[inline(always)]
    pub(crate) fn discard(self) {
        if matches!(
            self,
            Self::None | Self::Bool(_) | Self::Int(_) | Self::Float(_) | Self::Entity(_)
        ) {
            std::mem::forget(self);
        }
    }

    /// What a message says was found.
    pub(crate) fn describe(&self) -> String {
        match self {
            Self::None => "nothing".into(),
            Self::Bool(flag) => format!("`{flag}`"),
            Self::Int(number) => format!("`{number}`"),
            Self::Float(number) => format!("`{number:?}`"),
            Self::Text(text) => format!("the text `{text}`"),
            Self::Entity(_) => "an entity".into(),
            Self::List(_) => "a list".into(),
            Self::Map(_) => "a map".into(),
            Self::Object(object) => object.noun().into(),
        }
    }
}

macro_rules! value_from {
    ($($from:ty => $variant:ident),*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
value_from!(bool => Bool, i32 => Int, u32 => Int, i64 => Int, f64 => Float, Entity => Entity);
value_from!(&str => Text, String => Text, Text => Text, Vec<Value> => List, Map => Map, Arc<Map> => Map);

impl<T: Into<Value>> From<Option<T>> for Value {
    #[inline]
    fn from(value: Option<T>) -> Self {
        if let Some(value) = value { value.into() } else { Self::None }
    }
}

impl From<()> for Value {
    fn from((): ()) -> Self {
        Self::None
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::None | Self::Object(_) => serializer.serialize_none(),
            Self::Bool(flag) => flag.serialize(serializer),
            Self::Int(number) => number.serialize(serializer),
            Self::Float(number) => number.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::Entity(entity) => entity.id().serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Map(map) => map.serialize(serializer),
        }
    }
}
