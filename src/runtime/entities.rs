//! Reading and changing the world from outside a script.

use rustc_hash::FxHashMap;

use super::Runtime;
use crate::pack::{Entity, FieldId, Result, Scale, Text, Value, bail};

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

/// Each queue that was not empty when a game last asked, as its orders with their actions and targets.
pub(super) type Queues = FxHashMap<Entity, Vec<[Option<Entity>; 3]>>;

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
        self.show(&entity.into()).into()
    }

    /// Refuses a value that nests too deeply, or has a handle to a kind that this game does not know.
    #[inline]
    pub(super) fn check_own(&self, value: &Value) -> Result<()> {
        fn check(value: &Value, kinds: usize, depth: usize) -> Result<()> {
            match value {
                _ if depth > Scale::MAX_DEPTH => {
                    bail!("this value nests more than {} deep", Scale::MAX_DEPTH)
                }
                Value::Entity(entity) if usize::from(entity.kind().0) >= kinds => {
                    bail!("this entity is of another game")
                }
                Value::List(items) => items.iter().try_for_each(|it| check(it, kinds, depth + 1)),
                Value::Map(map) => map.values().try_for_each(|it| check(it, kinds, depth + 1)),
                _ => Ok(()),
            }
        }
        match value {
            Value::Bool(_) | Value::Int(_) | Value::Float(_) => Ok(()),
            _ => check(value, self.host.world.schema.kinds.len(), 0),
        }
    }

    #[inline]
    pub(super) fn store(&mut self, entity: Entity, field: FieldId, value: &Value) -> Result<()> {
        self.check_own(value)?;
        self.host.transact(|host| host.set(entity, field, value))
    }

    pub(super) fn field_of(&self, entity: Entity, name: &str) -> Result<(Entity, FieldId)> {
        let entity = self.host.world.live(entity)?;
        Ok((entity, self.host.world.schema[entity.kind()].field(name)?))
    }

    /// A field's value, stored or derived.
    pub fn get(&self, entity: Entity, field: &str) -> Result<Value> {
        let (entity, field) = self.field_of(entity, field)?;
        self.value(entity, field)
    }

    pub(super) fn value(&self, entity: Entity, field: FieldId) -> Result<Value> {
        self.begin();
        self.host.read_exactly(|| {
            self.host.meter.measure(|| self.host.settled(&self.host.get(entity, field)?))
        })
    }

    /// Changes a field. A reference may be given as an entity, an id or a name.
    pub fn set(&mut self, entity: Entity, field: &str, value: impl Into<Value>) -> Result<()> {
        let (entity, field) = self.field_of(entity, field)?;
        self.store(entity, field, &value.into())
    }

    /// Makes an entity from a [`Value::map`] of fields, as a row of a world file does.
    pub fn create(&mut self, kind: &str, fields: &Value) -> Result<Entity> {
        self.check_own(fields)?;
        let Some(fields) = fields.as_map() else {
            bail!("the fields of a new `{kind}` must be a map")
        };
        self.host.transact(|host| host.world.create(host.world.schema.kind_named(kind)?, fields))
    }

    /// Deletes an entity, a queued order or a rule.
    pub fn delete(&mut self, entity: Entity) -> Result<()> {
        self.host.transact(|host| host.world.delete(host.world.live(entity)?))
    }

    /// The entities whose orders, or those orders' actions or targets, are not as they were at the
    /// last call of this. The deleted are among them, if they had orders.
    pub fn changed_queues(&mut self) -> Vec<Entity> {
        let (world, fields) = (&self.host.world, self.host.world.schema.order);
        let gone = self.queues.extract_if(|entity, _| world.find(*entity).is_none());
        let mut changed: Vec<_> = gone.map(|(entity, _)| entity).collect();
        let outline = |order: &Entity| {
            let target =
                world.reference(*order, fields.target).filter(|target| world.holds(*target));
            [Some(*order), world.reference(*order, fields.action), target]
        };
        for kind in world.schema.kind_ids() {
            let Some(queue) = world.schema[kind].queue else { continue };
            for entity in world.all(kind) {
                let orders = world.list(entity, queue.queue).iter().map(outline);
                if !orders.clone().eq(self.queues.get(&entity).into_iter().flatten().copied()) {
                    changed.push(entity);
                    match orders.len() {
                        0 => self.queues.remove(&entity),
                        _ => self.queues.insert(entity, orders.collect()),
                    };
                }
            }
        }
        changed.sort_unstable();
        changed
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
