//! Entities in typed columns, with their indexes, queues and rule lists. It knows nothing of Rhai.

mod chance;
mod column;
mod delete;
mod dormant;
mod fetch;
mod journal;
mod lists;
mod load;
mod lookup;
mod places;
mod recent;
mod save;
mod write;
mod written;

use std::sync::Arc;

pub(crate) use self::{
    chance::Chance,
    column::{List, Sort},
    fetch::fetch_start,
    journal::Mark,
    places::{Orbits, Point},
    recent::Trail,
    written::Written,
};

use self::{
    column::{Columns, word_of},
    dormant::Dormant,
    journal::Journal,
    lookup::Names,
    recent::{Edit, Recent, Watch},
};
use crate::pack::{
    Entity, Field, FieldId, Kind, KindId, Map, Result, Schema, Storage, Type, Value, bail,
};

#[derive(Clone, Debug)]
pub(crate) struct World {
    pub schema: Arc<Schema>,
    /// Seconds since the game began.
    pub time: f64,
    pub chance: Chance,
    tables: Vec<Table>,
    columns: Columns,
    layouts: Vec<Layout>,
    version: u64,
    /// Its value when a field last changed that says where anchors and short cuts are.
    orbits_version: u64,
    /// How many entities there are, of all kinds.
    entities: usize,
    /// What the text, lists and maps in its fields weigh, beyond their defaults.
    stored: isize,
    /// The steps that its changes have been worth, beyond one each. It is never undone.
    effort: usize,
    journal: Journal,
    recent: Recent,
    names: Names,
    dormant: Dormant,
}

/// What every write must know of a field, close together.
#[derive(Clone, Debug)]
struct Layout {
    latest: Edit,
    watch: Watch,
    /// Its default, if that is a word.
    default: u64,
    sort: Sort,
    /// Whether it is a reference with reverse lists to keep.
    is_indexed: bool,
    shapes_orbits: bool,
    /// Whether it is a column of a listed kind that says nothing of where an entity is.
    is_plain: bool,
}

/// Who occupies the slots of one kind's columns.
#[derive(Clone, Debug, Default)]
struct Table {
    slots: Vec<Option<Entity>>,
    free: Vec<usize>,
    /// In id order. The deleted stay until they outnumber the rest, so that deleting is quick.
    members: Vec<Entity>,
    last_id: u32,
    membership: FieldId,
    /// The fields whose defaults are not what lies beyond the end of a column.
    preset: Vec<FieldId>,
    /// The bytes that one slot may take in all its columns, with what their defaults hold.
    width: usize,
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
    pub fn blank(schema: Arc<Schema>) -> Self {
        let layout = |(field, id): (&Field, _)| Layout {
            is_plain: field.storage == Storage::Column
                && schema[field.kind].is_listed()
                && schema[field.kind]
                    .place()
                    .is_none_or(|place| !place.all().contains(&FieldId(id))),
            latest: Edit::default(),
            watch: Watch::default(),
            default: word_of(field, &field.default),
            sort: Sort::of(field),
            is_indexed: !field.reverse.is_empty(),
            shapes_orbits: field.shapes_orbits,
        };
        let is_preset = |field: &FieldId| match (&schema[*field], Sort::of(&schema[*field])) {
            (field, Sort::List) => field.default != field.domain.ty.zero(),
            (field, sort) => sort.is_word() && word_of(field, &field.default) != 0,
        };
        let table = |kind: &Kind| Table {
            membership: kind.membership(),
            preset: kind.fields.iter().copied().filter(is_preset).collect(),
            width: kind.fields.iter().map(|field| column::width(&schema[*field])).sum(),
            ..Table::default()
        };
        Self {
            time: 0.0,
            chance: Chance::default(),
            tables: schema.kinds.iter().map(table).collect(),
            columns: Columns::new(schema.fields.len()),
            layouts: schema.fields.iter().zip(0..).map(layout).collect(),
            version: 0,
            orbits_version: 0,
            entities: 0,
            stored: 0,
            effort: 0,
            journal: Journal::default(),
            recent: Recent::default(),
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
    fn layout(&self, field: FieldId) -> &Layout {
        &self.layouts[usize::from(field.0)]
    }

    #[inline(always)]
    pub fn sort(&self, field: FieldId) -> Sort {
        self.layout(field).sort
    }

    /// A number that grows whenever anything changes.
    pub fn version(&self) -> u64 {
        self.version
    }

    #[inline]
    pub fn version_of(&self, field: FieldId) -> u64 {
        self.layout(field).latest.version
    }

    /// How many entities there are, of all kinds.
    #[inline]
    pub fn entities(&self) -> usize {
        self.entities
    }

    #[inline]
    pub fn stored(&self) -> isize {
        self.stored
    }

    #[inline]
    pub fn effort(&self) -> usize {
        self.effort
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
        // Ids mostly run on without a gap, and then need no search.
        let guess = table.members.get(id.checked_sub(table.members.first()?.id())? as usize);
        let search = || {
            table.members.get(table.members.binary_search_by_key(&id, |member| member.id()).ok()?)
        };
        guess
            .filter(|guess| guess.id() == id)
            .or_else(search)
            .copied()
            .filter(|member| table.holds(*member))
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
    #[inline]
    pub fn get(&self, entity: Entity, field: FieldId) -> Value {
        match self.sort(field) {
            Sort::Bool => self.flag(entity, field).into(),
            Sort::Int => self.int(entity, field).into(),
            Sort::Float => self.float(entity, field).into(),
            Sort::Ref => self.reference(entity, field).into(),
            Sort::List => self.list(entity, field).iter().copied().collect(),
            Sort::Other => self.value(entity, field).clone(),
            Sort::Choice | Sort::None => match &self.schema[field] {
                Field { storage: Storage::Id, .. } => entity.id().into(),
                Field { storage: Storage::KindName, .. } => {
                    self.schema[entity.kind()].first_name.clone().into()
                }
                info if let Type::Choice(choices) = &info.domain.ty => {
                    choices[self.choice(entity, field)].clone().into()
                }
                _ => Value::None,
            },
        }
    }

    /// A whole column of words, by slot. Any slot beyond its end holds zero.
    #[inline(always)]
    pub fn words(&self, field: FieldId) -> &[u64] {
        self.columns.words(field)
    }

    /// The same for lists, which are empty beyond the end.
    #[inline(always)]
    pub fn lists(&self, field: FieldId) -> &[List] {
        self.columns.lists(field)
    }

    /// A flag, a number, a choice or a reference, as [`Value::to_word`] has it.
    #[inline(always)]
    pub fn word(&self, entity: Entity, field: FieldId) -> u64 {
        self.words(field).get(entity.slot()).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn flag(&self, entity: Entity, field: FieldId) -> bool {
        self.word(entity, field) != 0
    }

    #[inline(always)]
    pub fn int(&self, entity: Entity, field: FieldId) -> i64 {
        self.word(entity, field).cast_signed()
    }

    #[inline(always)]
    pub fn float(&self, entity: Entity, field: FieldId) -> f64 {
        f64::from_bits(self.word(entity, field))
    }

    /// The index of the choice.
    #[inline(always)]
    pub fn choice(&self, entity: Entity, field: FieldId) -> usize {
        self.word(entity, field) as usize
    }

    /// The reference as stored, which may dangle if the field allows.
    #[inline(always)]
    pub fn reference(&self, entity: Entity, field: FieldId) -> Option<Entity> {
        Entity::from_bits(self.word(entity, field))
    }

    /// Text, a map or anything else that is neither a word nor a list of entities.
    #[inline]
    pub fn value(&self, entity: Entity, field: FieldId) -> &Value {
        self.columns.values(field).get(entity.slot()).unwrap_or_else(|| &self.schema[field].default)
    }

    /// A map, unless it has never been given a value.
    #[inline]
    pub fn map(&self, entity: Entity, field: FieldId) -> Option<&Map> {
        self.columns.values(field).get(entity.slot())?.as_map().map(|map| &**map)
    }

    #[inline(always)]
    pub fn list(&self, entity: Entity, field: FieldId) -> &[Entity] {
        self.lists(field).get(entity.slot()).map_or(&[], |list| list)
    }
}
