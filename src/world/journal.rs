//! The only code that changes the columns. Each change is journalled, and so can be undone.

use super::{
    Chance, Layout, World,
    column::{List, Sort},
};
use crate::pack::{Entity, Error, FieldId, KindId, Result, Scale, Value};

/// Orders, rules and the catalogues' rows count too.
const MAX_ENTITIES: usize = 3_000_000;
/// The bytes in all the columns, since a pack can give a kind thousands of fields.
const MAX_COLUMNS: u64 = 4 << 30;
/// The effort of making an entity, and the items of a list that can be moved for an effort of one.
const EFFORT_TO_MAKE: usize = 100;
const MOVED: usize = 128;

#[derive(Clone, Copy, Debug)]
enum Undo {
    Word {
        holder: Entity,
        field: FieldId,
        old: u64,
    },
    /// The old value is the last of the journal's `values`.
    Value {
        holder: Entity,
        field: FieldId,
    },
    Inserted {
        holder: Entity,
        field: FieldId,
        index: u32,
    },
    Removed {
        holder: Entity,
        field: FieldId,
        index: u32,
        item: Entity,
    },
    Occupied {
        entity: Entity,
        last_id: u32,
    },
    Vacated {
        entity: Entity,
    },
}

#[derive(Clone, Debug, Default)]
pub(super) struct Journal {
    undos: Vec<Undo>,
    values: Vec<Value>,
    /// The kinds that have come to have more deleted members than live ones.
    cluttered: Vec<KindId>,
}

/// Whether a write advances its column's version. One that wipes a deleted entity
/// need not: nothing reaches that entity but through a list or a reference, which has changed too.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Notice {
    Caches,
    Nobody,
}

/// A point that the world can go back to, until the next commit.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    length: usize,
    chance: Chance,
    stored: isize,
}

#[cold]
fn too_many() -> Error {
    const { assert!(MAX_ENTITIES < Entity::NO_SLOT) };
    Error::limit(format!("a world holds at most {MAX_ENTITIES} entities"))
}

impl World {
    pub fn mark(&self) -> Mark {
        Mark { length: self.journal.undos.len(), chance: self.chance, stored: self.stored }
    }

    /// How many changes there have been since the last commit.
    #[inline]
    pub fn changes(&self) -> usize {
        self.journal.undos.len()
    }

    pub fn roll_back(&mut self, mark: Mark) {
        (self.chance, self.stored) = (mark.chance, mark.stored);
        while self.journal.undos.len() > mark.length {
            match self.journal.undos.pop() {
                Some(Undo::Word { holder, field, old }) => {
                    self.touch(holder, field);
                    *self.columns.word_mut(field, holder.slot()) = old;
                }
                Some(Undo::Value { holder, field }) => {
                    self.touch(holder, field);
                    let old = self.journal.values.pop().unwrap_or_default();
                    self.set_value(holder.slot(), field, old);
                }
                Some(Undo::Inserted { holder, field, index }) => {
                    self.edit(holder, field).remove(index as usize);
                }
                Some(Undo::Removed { holder, field, index, item }) => {
                    self.edit(holder, field).insert(index as usize, item);
                }
                Some(Undo::Occupied { entity, last_id }) => {
                    self.blank_out(entity);
                    let table = self.seat(entity, None);
                    table.free.push(entity.slot());
                    table.last_id = last_id;
                    table.members.remove(table.members.partition_point(|member| *member < entity));
                }
                Some(Undo::Vacated { entity }) => drop(self.seat(entity, Some(entity)).free.pop()),
                None => {}
            }
        }
    }

    /// Forgets the journal: what has been done now stays done.
    #[inline]
    pub fn commit(&mut self) {
        self.journal.undos.clear();
        if !(self.journal.values.is_empty() && self.journal.cluttered.is_empty()) {
            self.tidy();
        }
    }

    fn tidy(&mut self) {
        self.journal.values.clear();
        for kind in self.journal.cluttered.drain(..) {
            let table = &mut self.tables[usize::from(kind.0)];
            let mut members = std::mem::take(&mut table.members);
            members.retain(|member| table.holds(*member));
            table.members = members;
        }
    }

    #[inline(always)]
    pub(super) fn touch(&mut self, holder: Entity, field: FieldId) {
        self.version += 1;
        let layout = &mut self.layouts[usize::from(field.0)];
        layout.latest = self.recent.note(self.version, holder, layout.latest, &layout.watch);
        if layout.shapes_orbits {
            self.orbits_version = self.version;
        }
    }

    #[inline(always)]
    fn edit(&mut self, holder: Entity, field: FieldId) -> &mut List {
        self.touch(holder, field);
        self.columns.list_mut(field, holder.slot())
    }

    #[inline(always)]
    fn seat(&mut self, entity: Entity, occupant: Option<Entity>) -> &mut super::Table {
        self.touch(entity, self.table(entity.kind()).membership);
        self.entities = if occupant.is_some() { self.entities + 1 } else { self.entities - 1 };
        let table = &mut self.tables[usize::from(entity.kind().0)];
        table.slots[entity.slot()] = occupant;
        table
    }

    #[inline(always)]
    pub(super) fn store_word(&mut self, holder: Entity, field: FieldId, word: u64, notice: Notice) {
        let old = self.word(holder, field);
        if old != word {
            if notice == Notice::Caches {
                self.touch(holder, field);
            }
            *self.columns.word_mut(field, holder.slot()) = word;
            self.journal.undos.push(Undo::Word { holder, field, old });
        }
    }

    /// Fills in an entity that has just been made. Undoing its making undoes this.
    #[inline(always)]
    pub(super) fn store_first_word(&mut self, holder: Entity, field: FieldId, word: u64) {
        *self.columns.word_mut(field, holder.slot()) = word;
    }

    fn blank_out(&mut self, entity: Entity) {
        for &field in &self.schema[entity.kind()].fields {
            let Layout { sort, default, .. } = *self.layout(field);
            if sort.is_word() && self.word(entity, field) != default {
                *self.columns.word_mut(field, entity.slot()) = default;
            }
        }
    }

    /// Stores what is not a word.
    pub(super) fn store_value(
        &mut self,
        holder: Entity,
        field: FieldId,
        value: &Value,
        notice: Notice,
    ) {
        let same = match self.sort(field) {
            Sort::List => {
                let items = value.as_list().unwrap_or_default().iter().filter_map(Value::as_entity);
                items.eq(self.list(holder, field).iter().copied())
            }
            Sort::Other => self.value(holder, field) == value,
            _ => true,
        };
        if !same {
            if notice == Notice::Caches {
                self.touch(holder, field);
            }
            let old = self.get(holder, field);
            let bytes = value.weight();
            self.stored += bytes.cast_signed() - old.weight().cast_signed();
            self.effort += bytes / (MOVED * Scale::ITEM);
            self.journal.values.push(old);
            self.journal.undos.push(Undo::Value { holder, field });
            self.set_value(holder.slot(), field, value.clone());
        }
    }

    fn set_value(&mut self, slot: usize, field: FieldId, value: Value) {
        match (self.sort(field), value.as_list()) {
            (Sort::List, Some(items)) => {
                *self.columns.list_mut(field, slot) =
                    items.iter().filter_map(Value::as_entity).collect();
            }
            _ => {
                let cell = self.columns.value_mut(field, slot, &self.schema[field].default);
                self.names.rewrite(field, slot, cell, &value);
                *cell = value;
            }
        }
    }

    #[inline(always)]
    pub fn insert(&mut self, holder: Entity, field: FieldId, index: usize, item: Entity) {
        let list = self.edit(holder, field);
        if index == list.len() {
            list.push(item)
        } else {
            let moved = list.len() - index;
            list.insert(index, item);
            self.effort += moved / MOVED;
        }
        self.stored += Scale::ITEM.cast_signed();
        self.journal.undos.push(Undo::Inserted { holder, field, index: index as u32 });
    }

    /// Takes an item out of a list, without deleting it.
    pub fn take(&mut self, holder: Entity, field: FieldId, index: usize) -> Entity {
        let list = self.edit(holder, field);
        let (item, moved) = (list.remove(index), list.len() - index);
        self.effort += moved / MOVED;
        self.stored -= Scale::ITEM.cast_signed();
        self.journal.undos.push(Undo::Removed { holder, field, index: index as u32, item });
        item
    }

    /// Makes an entity with every field at its default, under the given id or the next.
    #[inline(always)]
    pub(super) fn occupy(&mut self, kind: KindId, id: Option<i64>) -> Result<Entity> {
        if self.entities >= MAX_ENTITIES {
            return Err(too_many());
        }
        let table = self.table(kind);
        let (last_id, end) = (table.last_id, table.members.len());
        let (id, index) = match id {
            None if last_id < u32::MAX - 1 => (last_id + 1, end),
            _ => self.place_for(kind, id.unwrap_or(i64::from(last_id) + 1))?,
        };
        let slot = match self.tables[usize::from(kind.0)].free.pop() {
            Some(slot) => slot,
            None => self.add_slot(kind)?,
        };
        self.effort += EFFORT_TO_MAKE + (end - index) / MOVED;
        let entity = Entity::new(kind, id, slot);
        self.journal.undos.push(Undo::Occupied { entity, last_id });
        let table = self.seat(entity, Some(entity));
        if index == end {
            table.members.push(entity)
        } else {
            table.members.insert(index, entity)
        }
        table.last_id = last_id.max(id);
        Ok(entity)
    }

    /// Checks a new id, and finds its place among the members.
    fn place_for(&self, kind: KindId, wanted: i64) -> Result<(u32, usize)> {
        let id = u32::try_from(wanted).ok().filter(|id| *id < u32::MAX).ok_or_else(|| {
            Error::new(format!(
                "an id is a whole number from 0 to {}, but this is {wanted}",
                u32::MAX - 1
            ))
        })?;
        let members = &self.table(kind).members;
        if members.last().is_none_or(|last| last.id() < id) {
            return Ok((id, members.len()));
        }
        match members.binary_search_by_key(&id, |member| member.id()) {
            Ok(_) => Err(Error::new(format!(
                "there is already a `{}` with the id {id}",
                self.schema[kind].name
            ))),
            Err(index) => Ok((id, index)),
        }
    }

    fn add_slot(&mut self, kind: KindId) -> Result<usize> {
        let (slot, width) = (self.table(kind).slots.len(), self.table(kind).width);
        if self.columns.bytes + width as u64 > MAX_COLUMNS {
            let most = MAX_COLUMNS >> 30;
            return Err(Error::limit(format!("the fields of all entities take at most {most} GB")));
        }
        self.columns.bytes += width as u64;
        self.tables[usize::from(kind.0)].slots.push(None);
        for index in 0..self.table(kind).preset.len() {
            let field = self.table(kind).preset[index];
            match self.sort(field) {
                Sort::List => self.set_value(slot, field, self.schema[field].default.clone()),
                _ => *self.columns.word_mut(field, slot) = self.layout(field).default,
            }
        }
        Ok(slot)
    }

    /// Frees the slot of an entity whose fields are all back at their defaults.
    pub(super) fn vacate(&mut self, entity: Entity) {
        let table = self.seat(entity, None);
        table.free.push(entity.slot());
        if table.members.len() > 2 * table.len() + 16
            && !self.journal.cluttered.contains(&entity.kind())
        {
            self.journal.cluttered.push(entity.kind());
        }
        self.journal.undos.push(Undo::Vacated { entity });
    }
}
