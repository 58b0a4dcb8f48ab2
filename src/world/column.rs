//! Each field's values for the slots of its kind.
//!
//! A column reaches only as far as the last slot that has been given a value, so a field that a
//! world does not use takes no memory, and reading it touches none.

use crate::pack::{Entity, Field, FieldId, Storage, Type, Value};

/// Most lists are this short, and reading one then touches no other memory.
pub(crate) type List = smallvec::SmallVec<[Entity; 4]>;

/// How a field's values are stored. The first five are each one word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sort {
    Bool,
    Int,
    Float,
    Choice,
    Ref,
    List,
    Other,
    /// The field is computed, and has no storage.
    None,
}

impl Sort {
    pub fn of(field: &Field) -> Self {
        match &field.domain.ty {
            _ if matches!(field.storage, Storage::Id | Storage::KindName | Storage::Derived(_)) => {
                Self::None
            }
            Type::Bool => Self::Bool,
            Type::Int => Self::Int,
            Type::Float => Self::Float,
            Type::Choice(_) => Self::Choice,
            ty if ty.target().is_some() => Self::Ref,
            ty if ty.listed().is_some() => Self::List,
            _ => Self::Other,
        }
    }

    pub fn is_word(self) -> bool {
        !matches!(self, Self::List | Self::Other | Self::None)
    }
}

/// The bytes that a field may take for each entity, counted alike on every platform.
pub(super) fn width(field: &Field) -> usize {
    match Sort::of(field) {
        Sort::None => 0,
        Sort::List | Sort::Other => 32 + field.default.weight(),
        _ => 8,
    }
}

/// A value that fits a field, as the word that it is stored as.
#[inline]
pub(super) fn word_of(field: &Field, value: &Value) -> u64 {
    match (value, &field.domain.ty) {
        (Value::Text(text), Type::Choice(choices)) => {
            choices.iter().position(|choice| choice == text).unwrap_or(0) as u64
        }
        _ => value.to_word(),
    }
}

/// By field, then by slot. A field uses one of the three.
#[derive(Clone, Debug)]
pub(super) struct Columns {
    words: Vec<Vec<u64>>,
    lists: Vec<Vec<List>>,
    values: Vec<Vec<Value>>,
    /// What they would take if each reached to its last slot.
    pub bytes: u64,
}

#[inline(always)]
fn column<T>(columns: &[Vec<T>], field: FieldId) -> &[T] {
    columns.get(usize::from(field.0)).map_or(&[], Vec::as_slice)
}

#[inline(always)]
fn cell<T>(columns: &mut [Vec<T>], field: FieldId, slot: usize, blank: impl Fn() -> T) -> &mut T {
    #[cold]
    fn extend<T>(cells: &mut Vec<T>, length: usize, blank: impl Fn() -> T) {
        cells.resize_with(length, blank);
    }
    let cells = &mut columns[usize::from(field.0)];
    if slot >= cells.len() {
        extend(cells, slot + 1, blank);
    }
    &mut cells[slot]
}

impl Columns {
    pub fn new(fields: usize) -> Self {
        Self {
            words: vec![Vec::new(); fields],
            lists: vec![Vec::new(); fields],
            values: vec![Vec::new(); fields],
            bytes: 0,
        }
    }

    /// Any slot beyond the end holds zero.
    #[inline(always)]
    pub fn words(&self, field: FieldId) -> &[u64] {
        column(&self.words, field)
    }

    /// Any slot beyond the end holds an empty list.
    #[inline(always)]
    pub fn lists(&self, field: FieldId) -> &[List] {
        column(&self.lists, field)
    }

    /// Any slot beyond the end holds the field's default.
    #[inline(always)]
    pub fn values(&self, field: FieldId) -> &[Value] {
        column(&self.values, field)
    }

    /// Whether no slot has been given a value.
    pub fn is_empty(&self, field: FieldId) -> bool {
        self.words(field).is_empty()
            && self.lists(field).is_empty()
            && self.values(field).is_empty()
    }

    #[inline(always)]
    pub fn word_mut(&mut self, field: FieldId, slot: usize) -> &mut u64 {
        cell(&mut self.words, field, slot, || 0)
    }

    #[inline(always)]
    pub fn list_mut(&mut self, field: FieldId, slot: usize) -> &mut List {
        cell(&mut self.lists, field, slot, List::new)
    }

    pub fn value_mut(&mut self, field: FieldId, slot: usize, default: &Value) -> &mut Value {
        cell(&mut self.values, field, slot, || default.clone())
    }
}
