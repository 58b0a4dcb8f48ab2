//! Entities in typed columns, with their indexes, queues and rule lists. It knows nothing of Rhai.

mod chance;
mod column;
mod delete;
mod dormant;
mod journal;
mod lists;
mod load;
mod lookup;
mod places;
mod save;
mod write;
mod written;

use std::sync::Arc;

pub(crate) use self::{
    chance::Chance,
    column::Column,
    journal::Mark,
    places::{Orbits, Point},
    written::Written,
};

use self::{dormant::Dormant, journal::Undo, lookup::Names};
use crate::pack::{Entity, FieldId, KindId, Map, Result, Schema, Storage, Value, bail};

#[derive(Clone, Debug)]
pub(crate) struct World {
    pub schema: Arc<Schema>,
    /// Seconds since the game began.
    pub time: f64,
    pub chance: Chance,
    tables: Vec<Table>,
    columns: Vec<Column>,
    /// For each column, the value of `version` when it last changed.
    versions: Vec<u64>,
    version: u64,
    /// The same for the fields that say where anchors and short cuts are.
    orbits_version: u64,
    journal: Vec<Undo>,
    names: Names,
    dormant: Dormant,
}

/// Who occupies the slots of one kind's columns.
#[derive(Clone, Debug, Default)]
struct Table {
    slots: Vec<Option<Entity>>,
    free: Vec<usize>,
    /// In id order. The deleted stay until they outnumber the rest, so that deleting is quick.
    members: Vec<Entity>,
    last_id: u32,
}

impl Table {
    #[inline]
    fn holds(&self, entity: Entity) -> bool {
        matches!(self.slots.get(entity.slot()), Some(Some(held)) if held.bits() == entity.bits())
    }

    fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }
}

impl World {
    fn blank(schema: Arc<Schema>) -> Self {
        Self {
            time: 0.0,
            chance: Chance::default(),
            tables: vec![Table::default(); schema.kinds.len()],
            columns: schema.fields.iter().map(Column::of).collect(),
            versions: vec![0; schema.fields.len()],
            version: 0,
            orbits_version: 0,
            journal: Vec::new(),
            names: Names::default(),
            dormant: Dormant::default(),
            schema,
        }
    }

    pub fn set_time(&mut self, seconds: f64) -> Result<()> {
        if !(0.0..f64::INFINITY).contains(&seconds) {
            bail!("the time cannot be `{seconds}`: it counts seconds from 0");
        }
        // Adding zero turns -0.0 into 0.0, whose bits sort with the other times.
        self.time = seconds + 0.0;
        Ok(())
    }

    fn table(&self, kind: KindId) -> &Table {
        &self.tables[usize::from(kind.0)]
    }

    #[inline(always)]
    pub fn column(&self, field: FieldId) -> &Column {
        &self.columns[usize::from(field.0)]
    }

    /// A number that grows whenever anything changes.
    pub fn version(&self) -> u64 {
        self.version
    }

    #[inline]
    pub fn version_of(&self, field: FieldId) -> u64 {
        self.versions[usize::from(field.0)]
    }

    /// How many entities there are, of all kinds.
    pub fn entities(&self) -> usize {
        self.tables.iter().map(Table::len).sum()
    }

    /// The highest id that the kind has used.
    pub fn last_id(&self, kind: KindId) -> u32 {
        self.table(kind).last_id
    }

    /// Whether a handle that came from this world is still good.
    #[inline]
    pub fn holds(&self, entity: Entity) -> bool {
        self.table(entity.kind()).holds(entity)
    }

    pub fn by_id(&self, kind: KindId, id: u32) -> Option<Entity> {
        let table = self.table(kind);
        let index = table.members.binary_search_by_key(&id, |member| member.id()).ok()?;
        Some(table.members[index]).filter(|member| table.holds(*member))
    }

    /// The entity's present handle, though the one given may date from before a reload.
    #[inline]
    pub fn find(&self, entity: Entity) -> Option<Entity> {
        let table = self.tables.get(usize::from(entity.kind().0))?;
        if table.holds(entity) { Some(entity) } else { self.by_id(entity.kind(), entity.id()) }
    }

    #[inline(always)]
    pub fn live(&self, entity: Entity) -> Result<Entity> {
        let is_here =
            self.tables.get(usize::from(entity.kind().0)).is_some_and(|table| table.holds(entity));
        if is_here { Ok(entity) } else { self.live_elsewhere(entity) }
    }

    #[cold]
    fn live_elsewhere(&self, entity: Entity) -> Result<Entity> {
        match (self.find(entity), self.schema.kinds.get(usize::from(entity.kind().0))) {
            (Some(entity), _) => Ok(entity),
            (None, Some(kind)) => bail!("`{}:{}` no longer exists", kind.name, entity.id()),
            (None, None) => bail!("this entity is of another game"),
        }
    }

    /// Every entity of a kind, in id order.
    pub fn all(&self, kind: KindId) -> impl Iterator<Item = Entity> {
        let table = self.table(kind);
        table.members.iter().copied().filter(|member| table.holds(*member))
    }

    /// The same with some deleted ones among them, for a caller that checks [`Self::holds`].
    pub fn members(&self, kind: KindId) -> &[Entity] {
        &self.table(kind).members
    }

    /// What is stored. This and the typed readers below take a live entity of the field's kind.
    pub fn get(&self, entity: Entity, field: FieldId) -> Value {
        match self.schema[field].storage {
            Storage::Id => entity.id().into(),
            Storage::KindName => self.schema[entity.kind()].name.clone().into(),
            _ => self.column(field).get(entity.slot()),
        }
    }

    #[inline(always)]
    pub fn flag(&self, entity: Entity, field: FieldId) -> bool {
        matches!(self.column(field), Column::Bool(cells) if cells[entity.slot()])
    }

    #[inline(always)]
    pub fn int(&self, entity: Entity, field: FieldId) -> i64 {
        if let Column::Int(cells) = self.column(field) { cells[entity.slot()] } else { 0 }
    }

    #[inline(always)]
    pub fn float(&self, entity: Entity, field: FieldId) -> f64 {
        if let Column::Float(cells) = self.column(field) { cells[entity.slot()] } else { 0.0 }
    }

    /// The index of the choice.
    #[inline(always)]
    pub fn choice(&self, entity: Entity, field: FieldId) -> usize {
        if let Column::Choice(cells, _) = self.column(field) {
            cells[entity.slot()].into()
        } else {
            0
        }
    }

    /// The reference as stored, which may dangle if the field allows.
    #[inline(always)]
    pub fn reference(&self, entity: Entity, field: FieldId) -> Option<Entity> {
        if let Column::Ref(cells) = self.column(field) { cells[entity.slot()] } else { None }
    }

    #[inline]
    pub fn map(&self, entity: Entity, field: FieldId) -> Option<&Map> {
        if let Column::Other(cells) = self.column(field) {
            cells[entity.slot()].as_map().map(|map| &**map)
        } else {
            None
        }
    }

    #[inline(always)]
    pub fn list(&self, entity: Entity, field: FieldId) -> &[Entity] {
        if let Column::List(cells) = self.column(field) { &cells[entity.slot()] } else { &[] }
    }
}
