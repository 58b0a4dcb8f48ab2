//! The write path: values are checked, then stored with their indexes kept true.

use super::{World, journal::Notice};
use crate::pack::{Entity, Error, FieldId, KindId, Map, Result, Storage, Value, bail};

impl World {
    /// Stores a value that already fits the field.
    #[inline]
    pub fn write(&mut self, entity: Entity, field: FieldId, value: &Value) {
        self.write_with(entity, field, value, Notice::Caches);
    }

    #[inline]
    pub(super) fn write_with(
        &mut self,
        entity: Entity,
        field: FieldId,
        value: &Value,
        notice: Notice,
    ) {
        if self.schema[field].reverse.is_empty() {
            self.store(entity, field, value, notice)
        } else {
            self.relink(entity, field, value, notice)
        }
    }

    fn relink(&mut self, entity: Entity, field: FieldId, value: &Value, notice: Notice) {
        let (old, new) = (self.reference(entity, field), value.as_entity());
        if old == new {
            return;
        }
        let reverse = |world: &Self, target: Option<Entity>| {
            let target = target.filter(|target| world.holds(*target))?;
            let list = world.schema[field].reverse_on(target.kind())?;
            Some((target, list, world.list(target, list).binary_search(&entity)))
        };
        if let Some((target, list, Ok(index))) = reverse(self, old) {
            self.take(target, list, index);
        }
        self.store(entity, field, value, notice);
        if let Some((target, list, Err(index))) = reverse(self, new) {
            self.insert(target, list, index, entity);
        }
        self.share_system(entity, field);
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
        self.check_changeable(entity)?;
        if let Storage::Owned(_) = self.schema[field].storage {
            self.clear(entity, field)?;
        }
        self.before_moving(entity, field, value);
        self.put(entity, field, value)?;
        if self.affects_whole(entity, field) { self.finish(entity) } else { Ok(()) }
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
