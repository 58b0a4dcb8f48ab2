//! Reading and changing the world from outside a script.

use super::Runtime;
use crate::pack::{Entity, FieldId, Result, Text, Value, bail};

/// One order in a queue.
#[derive(Clone, Debug, PartialEq)]
pub struct QueuedOrder {
    /// The order itself, through which its other fields can be read.
    pub order: Entity,
    /// The key of its move action.
    pub action: Text,
    /// Its target, if it has one that still exists.
    pub target: Option<Entity>,
}

impl Runtime {
    /// The entity with a name, an id or a label, or the row of a catalogue with a key or an id.
    pub fn find(&self, kind: &str, name: impl Into<Value>) -> Result<Entity> {
        self.host.resolve(Some(self.host.world.schema.kind_named(kind)?), &name.into())
    }

    /// Every entity of a kind, in id order.
    pub fn all(&self, kind: &str) -> Result<Vec<Entity>> {
        let world = &self.host.world;
        Ok(world.all(world.schema.kind_named(kind)?).collect())
    }

    /// Whether an entity has not been deleted.
    pub fn exists(&self, entity: Entity) -> bool {
        self.host.world.find(entity).is_some()
    }

    /// What reports call an entity.
    pub fn label(&self, entity: Entity) -> Text {
        self.host.label(entity)
    }

    pub(super) fn field(&self, entity: Entity, name: &str) -> Result<(Entity, FieldId)> {
        let entity = self.host.world.live(entity)?;
        Ok((entity, self.host.world.schema[entity.kind()].field(name)?))
    }

    /// A field's value, stored or derived.
    pub fn get(&self, entity: Entity, field: &str) -> Result<Value> {
        let (entity, field) = self.field(entity, field)?;
        self.host.read_exactly(|| {
            self.host.meter.measure(|| self.host.settled(&self.host.get(entity, field)?))
        })
    }

    /// Changes a field. A reference may be given as an entity, an id or a name.
    pub fn set(&mut self, entity: Entity, field: &str, value: impl Into<Value>) -> Result<()> {
        let (entity, field) = self.field(entity, field)?;
        self.host.transact(|host| host.set(entity, field, &value.into()))
    }

    /// Makes an entity from a [`Value::map`] of fields, as a row of a world file does.
    pub fn create(&mut self, kind: &str, fields: &Value) -> Result<Entity> {
        let Some(fields) = fields.as_map() else {
            bail!("the fields of a new `{kind}` must be a map")
        };
        self.host.transact(|host| host.world.create(host.world.schema.kind_named(kind)?, fields))
    }

    /// Deletes an entity, a queued order or a rule.
    pub fn delete(&mut self, entity: Entity) -> Result<()> {
        self.host.transact(|host| host.world.delete(host.world.live(entity)?))
    }

    /// An entity's orders, the present one first.
    pub fn queue(&self, entity: Entity) -> Result<Vec<QueuedOrder>> {
        let (world, fields) = (&self.host.world, self.host.world.schema.order);
        let entity = world.live(entity)?;
        let describe = |&order: &Entity| QueuedOrder {
            order,
            action: world
                .reference(order, fields.action)
                .map(|row| self.host.key(row))
                .unwrap_or_default(),
            target: world.reference(order, fields.target).filter(|target| world.holds(*target)),
        };
        Ok(world.list(entity, world.queue_fields(entity)?.queue).iter().map(describe).collect())
    }
}
