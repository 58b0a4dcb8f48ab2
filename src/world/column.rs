//! One field's values for every slot of its kind.

use std::sync::Arc;

use crate::pack::{Entity, Field, Storage, Text, Type, Value};

/// Most lists are this short, and reading one then touches no other memory.
pub(crate) type List = smallvec::SmallVec<[Entity; 4]>;

#[derive(Clone, Debug)]
pub(crate) enum Column {
    /// The field is computed, and has no storage.
    None,
    Bool(Vec<bool>),
    Int(Vec<i64>),
    Float(Vec<f64>),
    Choice(Vec<u8>, Arc<[Text]>),
    Ref(Vec<Option<Entity>>),
    List(Vec<List>),
    Other(Vec<Value>),
}

impl Column {
    pub fn of(field: &Field) -> Self {
        match &field.domain.ty {
            _ if matches!(field.storage, Storage::Id | Storage::KindName | Storage::Derived(_)) => {
                Self::None
            }
            Type::Bool => Self::Bool(Vec::new()),
            Type::Int => Self::Int(Vec::new()),
            Type::Float => Self::Float(Vec::new()),
            Type::Choice(choices) => Self::Choice(Vec::new(), choices.clone()),
            ty if ty.target().is_some() => Self::Ref(Vec::new()),
            ty if ty.listed().is_some() => Self::List(Vec::new()),
            _ => Self::Other(Vec::new()),
        }
    }

    /// Adds a slot that holds `default`.
    pub fn grow(&mut self, default: &Value) {
        fn push<T: Default>(cells: &mut Vec<T>) -> usize {
            cells.push(T::default());
            cells.len() - 1
        }
        let slot = match self {
            Self::None => return,
            Self::Bool(cells) => push(cells),
            Self::Int(cells) => push(cells),
            Self::Float(cells) => push(cells),
            Self::Choice(cells, _) => push(cells),
            Self::Ref(cells) => push(cells),
            Self::List(cells) => push(cells),
            Self::Other(cells) => push(cells),
        };
        self.set(slot, default);
    }

    #[inline]
    pub fn get(&self, slot: usize) -> Value {
        match self {
            Self::None => Value::None,
            Self::Bool(cells) => cells[slot].into(),
            Self::Int(cells) => cells[slot].into(),
            Self::Float(cells) => cells[slot].into(),
            Self::Choice(cells, choices) => choices[usize::from(cells[slot])].clone().into(),
            Self::Ref(cells) => cells[slot].into(),
            Self::List(cells) => cells[slot].iter().copied().collect(),
            Self::Other(cells) => cells[slot].clone(),
        }
    }

    /// A flag, a number or a reference as a word.
    #[inline]
    pub fn word(&self, slot: usize) -> u64 {
        match self {
            Self::Bool(cells) => cells[slot].into(),
            Self::Int(cells) => cells[slot].cast_unsigned(),
            Self::Float(cells) => cells[slot].to_bits(),
            Self::Ref(cells) => cells[slot].map_or(0, Entity::bits),
            _ => 0,
        }
    }

    /// Whether the slot holds this value, to the bit.
    #[inline]
    pub fn holds(&self, slot: usize, value: &Value) -> bool {
        match (self, value) {
            (Self::None, _) => true,
            (Self::Bool(cells), Value::Bool(flag)) => cells[slot] == *flag,
            (Self::Int(cells), Value::Int(number)) => cells[slot] == *number,
            (Self::Ref(cells), _) => cells[slot] == value.as_entity(),
            (Self::Float(cells), Value::Float(number)) => cells[slot].to_bits() == number.to_bits(),
            (Self::Choice(cells, choices), Value::Text(text)) => {
                choices[usize::from(cells[slot])] == *text
            }
            (Self::List(cells), Value::List(items)) => cells[slot]
                .iter()
                .map(|entity| Some(*entity))
                .eq(items.iter().map(Value::as_entity)),
            (Self::Other(cells), _) => cells[slot] == *value,
            _ => false,
        }
    }

    /// Stores a value that already fits the field.
    #[inline]
    pub fn set(&mut self, slot: usize, value: &Value) {
        match (self, value) {
            (Self::Bool(cells), Value::Bool(flag)) => cells[slot] = *flag,
            (Self::Int(cells), Value::Int(number)) => cells[slot] = *number,
            (Self::Float(cells), Value::Float(number)) => cells[slot] = *number,
            (Self::Choice(cells, choices), Value::Text(text)) => {
                cells[slot] = choices.iter().position(|choice| choice == text).unwrap_or(0) as u8;
            }
            (Self::Ref(cells), _) => cells[slot] = value.as_entity(),
            (Self::List(cells), Value::List(items)) => {
                cells[slot] = items.iter().filter_map(Value::as_entity).collect()
            }
            (Self::Other(cells), _) => cells[slot] = value.clone(),
            _ => debug_assert!(false, "{value:?} does not fit its column"),
        }
    }
}
