//! The only code that touches the columns. Each change is journalled, and so can be undone.

use super::{Chance, Column, World, column::List};
use crate::pack::{Entity, FieldId, KindId, Result, Value, bail};

#[derive(Clone, Debug)]
pub(super) enum Undo {
    Stored {
        holder: Entity,
        field: FieldId,
        old: Value,
    },
    /// The same for a reference, which is most of what is written.
    Pointed {
        holder: Entity,
        field: FieldId,
        old: Option<Entity>,
    },
    Inserted {
        holder: Entity,
        field: FieldId,
        index: usize,
    },
    Removed {
        holder: Entity,
        field: FieldId,
        index: usize,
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

/// Whether a write advances its column's version. One that fills in a new entity, or wipes a deleted
/// one, need not: nothing reaches that entity but through a list or a reference, which has changed too.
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
}

impl World {
    pub fn mark(&self) -> Mark {
        Mark { length: self.journal.len(), chance: self.chance }
    }

    pub fn roll_back(&mut self, mark: Mark) {
        self.chance = mark.chance;
        while self.journal.len() > mark.length {
            match self.journal.pop() {
                Some(Undo::Stored { holder, field, old }) => {
                    self.touch(field).set(holder.slot(), &old)
                }
                Some(Undo::Pointed { holder, field, old }) => {
                    self.touch(field).set(holder.slot(), &old.into())
                }
                Some(Undo::Inserted { holder, field, index }) => self.edit(holder, field, |list| {
                    list.remove(index);
                }),
                Some(Undo::Removed { holder, field, index, item }) => {
                    self.edit(holder, field, |list| list.insert(index, item));
                }
                Some(Undo::Occupied { entity, last_id }) => {
                    self.seat(entity, None);
                    let table = &mut self.tables[usize::from(entity.kind().0)];
                    table.free.push(entity.slot());
                    table.last_id = last_id;
                    table.members.remove(table.members.partition_point(|member| *member < entity));
                }
                Some(Undo::Vacated { entity }) => {
                    self.seat(entity, Some(entity));
                    self.tables[usize::from(entity.kind().0)].free.pop();
                }
                None => {}
            }
        }
    }

    /// Forgets the journal: what has been done now stays done.
    #[inline]
    pub fn commit(&mut self) {
        if !self.journal.is_empty() {
            self.forget();
        }
    }

    fn forget(&mut self) {
        for undo in self.journal.drain(..) {
            let Undo::Vacated { entity } = undo else { continue };
            let table = &mut self.tables[usize::from(entity.kind().0)];
            if table.members.len() > 2 * table.len() + 16 {
                let mut members = std::mem::take(&mut table.members);
                members.retain(|member| table.holds(*member));
                table.members = members;
            }
        }
    }

    #[inline]
    fn touch(&mut self, field: FieldId) -> &mut Column {
        self.version += 1;
        self.versions[usize::from(field.0)] = self.version;
        if self.schema[field].shapes_orbits {
            self.orbits_version = self.version;
        }
        &mut self.columns[usize::from(field.0)]
    }

    #[inline]
    fn edit(&mut self, holder: Entity, field: FieldId, edit: impl FnOnce(&mut List)) {
        if let Column::List(cells) = self.touch(field) {
            edit(&mut cells[holder.slot()]);
        }
    }

    fn seat(&mut self, entity: Entity, occupant: Option<Entity>) {
        self.touch(self.schema[entity.kind()].membership());
        self.tables[usize::from(entity.kind().0)].slots[entity.slot()] = occupant;
    }

    #[inline]
    pub(super) fn store(&mut self, holder: Entity, field: FieldId, value: &Value, notice: Notice) {
        if self.column(field).holds(holder.slot(), value) {
            return;
        }
        let column = if notice == Notice::Caches {
            self.touch(field)
        } else {
            &mut self.columns[usize::from(field.0)]
        };
        let undo = match column {
            Column::Ref(cells) => Undo::Pointed { holder, field, old: cells[holder.slot()] },
            _ => Undo::Stored { holder, field, old: column.get(holder.slot()) },
        };
        column.set(holder.slot(), value);
        self.journal.push(undo);
    }

    #[inline]
    pub fn insert(&mut self, holder: Entity, field: FieldId, index: usize, item: Entity) {
        self.edit(holder, field, |list| list.insert(index, item));
        self.journal.push(Undo::Inserted { holder, field, index });
    }

    /// Takes an item out of a list, without deleting it.
    pub fn take(&mut self, holder: Entity, field: FieldId, index: usize) -> Entity {
        let item = self.list(holder, field)[index];
        self.edit(holder, field, |list| {
            list.remove(index);
        });
        self.journal.push(Undo::Removed { holder, field, index, item });
        item
    }

    /// Makes an entity with every field at its default, under the given id or the next.
    pub(super) fn occupy(&mut self, kind: KindId, id: Option<i64>) -> Result<Entity> {
        let name = &self.schema[kind].name;
        let table = &mut self.tables[usize::from(kind.0)];
        let wanted = id.unwrap_or(i64::from(table.last_id) + 1);
        let Some(id) = u32::try_from(wanted).ok().filter(|id| *id < u32::MAX) else {
            bail!("an id is a whole number from 0 to {}, but this is {wanted}", u32::MAX - 1);
        };
        let index = match table.members.last() {
            Some(last) if last.id() >= id => {
                table.members.partition_point(|member| member.id() < id)
            }
            _ => table.members.len(),
        };
        if table.members.get(index).is_some_and(|member| member.id() == id) {
            bail!("there is already a `{name}` with the id {id}");
        }
        let slot = table.free.pop().unwrap_or(table.slots.len());
        if slot == Entity::NO_SLOT {
            bail!("a world holds at most {} of the kind `{name}`", Entity::NO_SLOT);
        }
        if slot == table.slots.len() {
            table.slots.push(None);
            for &field in &self.schema[kind].fields {
                self.columns[usize::from(field.0)].grow(&self.schema[field].default);
            }
        }
        let entity = Entity::new(kind, id, slot);
        self.journal.push(Undo::Occupied { entity, last_id: table.last_id });
        table.members.insert(index, entity);
        table.last_id = table.last_id.max(id);
        self.seat(entity, Some(entity));
        Ok(entity)
    }

    /// Frees the slot of an entity whose fields are all back at their defaults.
    pub(super) fn vacate(&mut self, entity: Entity) {
        self.seat(entity, None);
        self.tables[usize::from(entity.kind().0)].free.push(entity.slot());
        self.journal.push(Undo::Vacated { entity });
    }
}
