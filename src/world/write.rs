//! The write path: values are checked, then stored with their indexes kept true.

use super::{Layout, Sort, World, column::word_of, journal::Notice};
use crate::pack::{Domain, Entity, Error, FieldId, KindId, Map, Result, Storage, Value, bail};

impl World {
    /// Stores a value that already fits the field.
    #[inline]
    pub fn write(&mut self, entity: Entity, field: FieldId, value: &Value) {
        match self.sort(field).is_word() {
            true => self.write_word(entity, field, word_of(&self.schema[field], value)),
            false => self.store_value(entity, field, value, Notice::Caches),
        }
    }

    /// The same for a flag, a number, a choice or a reference.
    #[inline]
    pub fn write_word(&mut self, entity: Entity, field: FieldId, word: u64) {
        if self.word(entity, field) != word {
            self.change_word(entity, field, word, Notice::Caches);
        }
    }

    pub(super) fn change_word(
        &mut self,
        entity: Entity,
        field: FieldId,
        word: u64,
        notice: Notice,
    ) {
        if !self.layout(field).is_indexed {
            return self.store_word(entity, field, word, notice);
        }
        if let Some((target, list)) = self.reverse_list(entity, field)
            && let Ok(index) = self.list(target, list).binary_search(&entity)
        {
            self.take(target, list, index);
        }
        self.store_word(entity, field, word, notice);
        self.enlist(entity, field);
        self.share_system(entity, field);
    }

    /// The target of a reference, and its list of those that refer to it that way.
    #[inline(always)]
    fn reverse_list(&self, entity: Entity, field: FieldId) -> Option<(Entity, FieldId)> {
        let target = self.reference(entity, field).filter(|target| self.holds(*target))?;
        Some((target, self.schema[field].reverse_on(target.kind())?))
    }

    #[inline(always)]
    pub(super) fn enlist(&mut self, entity: Entity, field: FieldId) {
        let Some((target, list)) = self.reverse_list(entity, field) else { return };
        let listed = self.list(target, list);
        // The newest entity goes last, which is known without looking at the others.
        let place = match entity.id() == self.last_id(entity.kind()) {
            true => listed.len(),
            false => listed.partition_point(|other| *other < entity),
        };
        self.insert(target, list, place, entity);
    }

    /// Checks a value and stores it, as one part of making an entity.
    pub(super) fn put(&mut self, entity: Entity, field: FieldId, value: &Value) -> Result<()> {
        let info = &self.schema[field];
        if !info.is_writable() {
            bail!(
                "`{}` of `{}` is worked out, and cannot be set",
                info.name,
                self.schema[info.kind].name
            );
        }
        if let Storage::Owned(_) = info.storage {
            let Some(items) = value.as_list() else {
                bail!("`{}` must be a list of maps", info.name)
            };
            return items.iter().try_for_each(|item| self.push(entity, field, item).map(drop));
        }
        let value = info.domain.fit(&info.name, value, &|kind, name| self.resolve(kind, name))?;
        self.write(entity, field, &value);
        Ok(())
    }

    /// Changes one field of an entity that exists, with all that follows from it.
    pub fn assign(&mut self, entity: Entity, field: FieldId, value: &Value) -> Result<()> {
        if self.is_plain(field, value) {
            self.write_word(entity, field, value.to_word());
            return Ok(());
        }
        self.check_changeable(entity)?;
        if let Storage::Owned(_) = self.schema[field].storage {
            self.clear(entity, field)?;
        }
        self.before_moving(entity, field, value);
        self.put(entity, field, value)?;
        if self.affects_whole(entity, field) { self.finish(entity) } else { Ok(()) }
    }

    /// Whether a flag or a number fits a field as it is, and nothing follows from storing it.
    #[inline]
    fn is_plain(&self, field: FieldId, value: &Value) -> bool {
        let Layout { sort, is_plain, .. } = *self.layout(field);
        let Domain { min, max, .. } = self.schema[field].domain;
        is_plain
            && match (sort, value) {
                (Sort::Bool, Value::Bool(_)) => true,
                (Sort::Float, Value::Float(number)) => {
                    number.is_finite() && (min..=max).contains(number)
                }
                _ => false,
            }
    }

    fn affects_whole(&self, entity: Entity, field: FieldId) -> bool {
        let orbits = self.schema[entity.kind()].place().map(|place| place.orbits);
        entity.kind() == self.schema.rule.kind || orbits == Some(field)
    }

    pub(super) fn check_changeable(&self, entity: Entity) -> Result<()> {
        let kind = &self.schema[entity.kind()];
        if kind.rows.is_some() {
            bail!("the catalogue `{}` cannot be changed while the game runs", kind.name);
        }
        match kind.owner.and_then(|owner| self.reference(entity, owner)) {
            Some(owner) => self.check_changeable(owner),
            None => Ok(()),
        }
    }

    pub fn create(&mut self, kind: KindId, fields: &Map) -> Result<Entity> {
        if !self.schema[kind].is_listed() {
            bail!("a `{}` cannot be made with `create`", self.schema[kind].name);
        }
        let id = fields
            .get("id")
            .map(|id| id.as_int().ok_or_else(|| Error::new("`id` must be a whole number")));
        let entity = self.occupy(kind, id.transpose()?)?;
        self.fill(entity, fields.iter().filter(|(name, _)| &***name != "id"))?;
        Ok(entity)
    }

    /// Gives a new entity its fields, and checks it as a whole.
    pub fn fill<'a>(
        &mut self,
        entity: Entity,
        fields: impl IntoIterator<Item = (&'a crate::pack::Text, &'a Value)>,
    ) -> Result<()> {
        for (name, value) in fields {
            self.put(entity, self.schema[entity.kind()].field(name)?, value)?;
        }
        self.assume_system(entity);
        self.finish(entity)
    }

    /// The checks that involve more than one field.
    pub(super) fn finish(&mut self, entity: Entity) -> Result<()> {
        let kind = &self.schema[entity.kind()];
        let is_rule = entity.kind() == self.schema.rule.kind;
        let is_missing = |&&field: &&FieldId| {
            self.schema[field].is_required()
                && self.reference(entity, field).is_none()
                && !self
                    .kept(entity)
                    .is_some_and(|kept| kept.contains_key(&self.schema[field].name))
        };
        if let Some(missing) = kind.fields.iter().find(is_missing) {
            bail!("this `{}` needs `{}`", kind.name, self.schema[*missing].name);
        }
        if is_rule { self.finish_rule(entity) } else { self.check_orbit(entity) }
    }
}
