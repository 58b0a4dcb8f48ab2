//! What compiled code runs on: its variables, and the host.

use super::{Label, Ty};
use crate::{
    host::Host,
    pack::{Entity, Error, Value},
};

/// How many variables that fit in a word can be alive at once. A power of two.
pub(super) const WORDS: usize = 32;

/// The code has jumped to the label in [`Frame::jumping`], or has given up.
pub(super) struct Stop;

pub(super) type Flow<T> = Result<T, Stop>;

impl From<Error> for Stop {
    #[cold]
    fn from(_: Error) -> Self {
        Self
    }
}

/// A flag, a number or an entity is a `u64`, and anything else a [`Value`].
pub(super) type Code<T> = Box<dyn Fn(&mut Access, &mut Frame) -> Flow<T> + Send + Sync>;

pub(super) fn code<T>(
    run: impl Fn(&mut Access, &mut Frame) -> Flow<T> + Send + Sync + 'static,
) -> Code<T> {
    Box::new(run)
}

pub(super) enum Access<'a> {
    Reads(&'a Host),
    Writes(&'a mut Host),
}

impl Access<'_> {
    #[inline(always)]
    pub fn host(&self) -> &Host {
        match self {
            Self::Reads(host) => host,
            Self::Writes(host) => host,
        }
    }

    pub fn host_mut(&mut self) -> Flow<&mut Host> {
        if let Self::Writes(host) = self { Ok(host) } else { Err(Stop) }
    }
}

pub(super) struct Frame<'a> {
    /// Variables from the bottom up, and what was captured from the top down.
    pub words: [u64; WORDS],
    pub values: &'a mut [Value],
    pub captured: &'a [Value],
    pub jumping: Option<Label>,
}

impl Frame<'_> {
    #[inline(always)]
    pub fn word(&mut self, slot: usize) -> &mut u64 {
        &mut self.words[slot % WORDS]
    }

    #[inline(always)]
    pub fn read(&self, slot: usize) -> u64 {
        self.words[slot % WORDS]
    }

    #[inline(always)]
    pub fn keep(&mut self, slot: usize, value: Value) {
        std::mem::replace(&mut self.values[slot], value).discard();
    }
}

#[inline(always)]
pub(super) fn entity(word: u64) -> Flow<Entity> {
    Entity::from_bits(word).ok_or(Stop)
}

#[inline(always)]
pub(super) fn entity_word(entity: Option<Entity>) -> u64 {
    entity.map_or(0, Entity::bits)
}

/// The value as a word of a type. Any entity that this gives is alive.
#[inline(always)]
pub(super) fn to_word(host: &Host, value: &Value, ty: &Ty) -> Flow<u64> {
    match (ty, value) {
        (Ty::Bool, Value::Bool(flag)) => Ok(u64::from(*flag)),
        (Ty::Int, Value::Int(number)) => Ok(number.cast_unsigned()),
        (Ty::Float, Value::Float(number)) => Ok(number.to_bits()),
        (Ty::Entity(kind), Value::Entity(entity))
            if kind.is_none_or(|kind| kind == entity.kind()) && host.world.holds(*entity) =>
        {
            Ok(entity.bits())
        }
        (Ty::Entity(_) | Ty::Unit, Value::None) => Ok(0),
        _ => Err(Stop),
    }
}

#[inline(always)]
pub(super) fn from_word(word: u64, ty: &Ty) -> Value {
    match ty {
        Ty::Bool => Value::Bool(word != 0),
        Ty::Int => Value::Int(word.cast_signed()),
        Ty::Float => Value::Float(f64::from_bits(word)),
        Ty::Entity(_) => Entity::from_bits(word).into(),
        _ => Value::None,
    }
}
