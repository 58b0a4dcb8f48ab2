//! The kinds of entity and their fields.
//!
//! Queued orders, rules and catalogue rows are kinds too, so that one mechanism stores, indexes,
//! undoes and saves them all.

mod built_in;
mod declared;
mod outcomes;
mod rows;

use std::ops::Index;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

#[cfg(feature = "lsp")]
pub(crate) use self::declared::{FIELD_KEYS, KIND_KEYS};
pub(crate) use self::{
    built_in::{OrderFields, PlaceFields, QueueFields, RuleFields, Site, Stage},
    declared::check_name,
    outcomes::{Measure, Over},
    rows::{RowInfo, Rows},
};
use super::{Domain, Entity, Error, FieldId, KindId, Result, Span, Text, Value};

#[derive(Debug, Default)]
pub(crate) struct Schema {
    pub kinds: Vec<Kind>,
    pub fields: Vec<Field>,
    names: IndexMap<Text, KindId, FxBuildHasher>,
    /// The kind that places are in.
    pub system: Option<KindId>,
    /// The kind that places can orbit or ride with.
    pub anchor: Option<KindId>,
    /// The kind that joins two systems, and its field that names the far end.
    pub link: Option<(Passage, FieldId)>,
    /// The kind that joins any two of its own within a system.
    pub short_cut: Option<Passage>,
    /// The stored fields that list references.
    pub reference_lists: Vec<FieldId>,
    /// The names of the kinds that a mod took out.
    pub removed: Vec<Text>,
    pub actions: KindId,
    pub commands: KindId,
    pub conditions: KindId,
    pub events: KindId,
    pub order: OrderFields,
    pub rule: RuleFields,
}

/// A kind of place that routes pass through, and the move action that does it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Passage {
    pub kind: KindId,
    pub action: Entity,
    /// The list on a system of those in it.
    pub listed: FieldId,
}

#[derive(Debug, Default)]
pub(crate) struct Kind {
    pub name: Text,
    /// The name that it was declared with, which is what its `kind` field gives. Scripts compare
    /// that as text, so a mod's renaming must not change it.
    pub first_name: Text,
    /// Every field with a column or a meaning, hidden ones too.
    pub fields: Vec<FieldId>,
    /// The fields that files and scripts can name, under their earlier names too.
    pub names: IndexMap<Text, FieldId, FxBuildHasher>,
    /// The names of the fields that a mod took out.
    pub removed: Vec<Text>,
    pub name_field: FieldId,
    /// What a file gave for the entity that the loaded packs cannot use.
    pub kept: FieldId,
    /// The field that names the entity in reports.
    pub label: FieldId,
    /// For orders and rules, which exist only in a list: the field that names the list's holder.
    pub owner: Option<FieldId>,
    pub site: Option<Site>,
    pub queue: Option<QueueFields>,
    /// For a catalogue, its rows.
    pub rows: Option<Rows>,
}

#[derive(Debug)]
pub(crate) struct Field {
    pub name: Text,
    pub kind: KindId,
    pub domain: Domain,
    pub storage: Storage,
    pub default: Value,
    /// The field that is read while this one is unset.
    pub default_from: Option<FieldId>,
    pub saved: bool,
    /// Whether it bears on where an anchor or a short cut is.
    pub shapes_orbits: bool,
    pub on_delete: OnDelete,
    /// For a reference, the reverse list on each kind that it can point to.
    pub reverse: Vec<Option<FieldId>>,
    pub doc: Text,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Storage {
    Column,
    /// A column that only the world itself writes.
    Managed,
    /// Those whose given field points here, in id order.
    Reverse(FieldId),
    /// A queue or a rule list, whose items are deleted when they leave it.
    Owned(KindId),
    /// A column that an orbit or a journey overrides.
    X,
    Y,
    Id,
    KindName,
    Derived(Code),
}

/// The text of an expression, and its place in a catalogue.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Code {
    pub text: Text,
    pub span: Span,
}

/// What deleting an entity does to one that refers to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum OnDelete {
    Refuse,
    Clear,
    Delete,
    /// The reference stays, and reads as nothing.
    Dangle,
}

impl Field {
    pub fn is_writable(&self) -> bool {
        matches!(self.storage, Storage::Column | Storage::Owned(_) | Storage::X | Storage::Y)
    }

    /// Whether it is of a type, and is read straight from its column.
    pub fn is_column_of(&self, ty: &super::Type) -> bool {
        self.storage == Storage::Column && self.domain.ty == *ty && self.default_from.is_none()
    }

    pub fn is_required(&self) -> bool {
        let is_reference = matches!(self.domain.ty, super::Type::Ref(_));
        is_reference && self.default == Value::None && self.storage == Storage::Column
    }

    pub fn reverse_on(&self, target: KindId) -> Option<FieldId> {
        self.reverse.get(usize::from(target.0)).copied().flatten()
    }
}

impl Kind {
    /// The field whose version stands for the kind's membership. It has no column of its own.
    pub fn membership(&self) -> FieldId {
        self.fields[0]
    }

    /// Whether a world file has a list of these.
    pub fn is_listed(&self) -> bool {
        self.rows.is_none() && self.owner.is_none()
    }

    pub fn place(&self) -> Option<&PlaceFields> {
        self.site.as_ref()?.place.as_ref()
    }

    pub fn field(&self, name: &str) -> Result<FieldId> {
        let unknown = || Error::new(format!("`{}` has no field `{name}`", self.name));
        self.names.get(name).copied().ok_or_else(|| unknown().suggest(name, self.names.keys()))
    }
}

impl Schema {
    pub fn kind_named(&self, name: &str) -> Result<KindId> {
        let unknown = || Error::new(format!("there is no kind `{name}`"));
        self.names.get(name).copied().ok_or_else(|| unknown().suggest(name, self.names.keys()))
    }

    /// A kind's present name, and then its earlier ones.
    pub fn names_of(&self, kind: KindId) -> impl Iterator<Item = &Text> {
        self.names.iter().filter(move |(_, named)| **named == kind).map(|(name, _)| name)
    }

    pub fn kind_ids(&self) -> impl Iterator<Item = KindId> + use<> {
        (0..self.kinds.len()).map(|index| KindId(index as u8))
    }

    /// The first kind that another schema lacks, or has under another number.
    pub fn first_kind_not_in(&self, other: &Self) -> Option<&Text> {
        let mut names = self.kinds.iter().map(|kind| &kind.name).zip(self.kind_ids());
        names.find(|(name, kind)| other.names.get(*name) != Some(kind)).map(|(name, _)| name)
    }

    /// The entity as files write it: `"kind:id"`, or a row's key.
    pub fn address(&self, entity: Entity) -> String {
        match self.row(entity) {
            Some(row) => row.key.to_string(),
            None => format!("{}:{}", self[entity.kind()].name, entity.id()),
        }
    }
}

impl Index<KindId> for Schema {
    type Output = Kind;

    fn index(&self, kind: KindId) -> &Kind {
        &self.kinds[usize::from(kind.0)]
    }
}

impl Index<FieldId> for Schema {
    type Output = Field;

    fn index(&self, field: FieldId) -> &Field {
        &self.fields[usize::from(field.0)]
    }
}
