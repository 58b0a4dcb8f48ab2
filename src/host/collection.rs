//! Lazy collections of entities: a source, and the tests that its members must pass.

use std::{ops::ControlFlow, sync::Arc};

use super::Host;
use crate::pack::{Entity, FieldId, KindId, Object, Result, Span, Storage, Value, bail};

/// A pure function of one entity: a filter, a key or a derived field.
pub(crate) trait Callback: Send + Sync {
    fn call(&self, host: &Host, entity: Entity) -> Result<Value>;

    /// Where it is written.
    fn span(&self) -> Option<Span>;
}

#[derive(Clone)]
pub(crate) struct Func(pub Arc<dyn Callback>);

impl Object for Func {
    fn noun(&self) -> &'static str {
        "a closure"
    }
}

impl Func {
    pub fn call(&self, host: &Host, entity: Entity) -> Result<Value> {
        self.0.call(host, entity)
    }

    pub fn test(&self, host: &Host, entity: Entity) -> Result<bool> {
        match self.call(host, entity)? {
            Value::Bool(passes) => Ok(passes),
            other => bail!("this test must give `true` or `false`, but gave {}", other.describe()),
        }
    }

    pub fn number(&self, host: &Host, entity: Entity) -> Result<f64> {
        let value = self.call(host, entity)?;
        let Some(number) = value.as_float().filter(|number| !number.is_nan()) else {
            bail!("this closure must give a number, but gave {}", value.describe());
        };
        Ok(number)
    }
}

#[derive(Clone)]
pub(crate) struct Collection {
    source: Source,
    /// Keeps only those in one system.
    system: Option<Entity>,
    pub(super) filters: Vec<Func>,
}

#[derive(Clone, PartialEq)]
enum Source {
    Kind(KindId),
    Field(Entity, FieldId),
    Items(Arc<[Entity]>),
}

impl Object for Collection {
    fn noun(&self) -> &'static str {
        "a collection"
    }
}

impl From<Collection> for Value {
    fn from(collection: Collection) -> Self {
        Self::Object(Arc::new(collection))
    }
}

impl Collection {
    fn new(source: Source) -> Self {
        Self { source, system: None, filters: Vec::new() }
    }

    pub fn kind(kind: KindId) -> Self {
        Self::new(Source::Kind(kind))
    }

    pub fn field(holder: Entity, field: FieldId) -> Self {
        Self::new(Source::Field(holder, field))
    }

    pub fn items(items: impl Into<Arc<[Entity]>>) -> Self {
        Self::new(Source::Items(items.into()))
    }

    pub fn filter(mut self, test: Func) -> Self {
        self.filters.push(test);
        self
    }

    pub fn within(self, system: Entity) -> Self {
        match self.system {
            Some(other) if other != system => Self::items([]),
            _ => Self { system: Some(system), ..self },
        }
    }

    /// The field that the collection is, if it is one whole.
    pub fn as_field(&self) -> Option<(Entity, FieldId)> {
        match self.source {
            Source::Field(holder, field) if self.system.is_none() && self.filters.is_empty() => {
                Some((holder, field))
            }
            _ => None,
        }
    }

    /// The kind of its members, if they have only one.
    pub(super) fn member_kind(&self, host: &Host) -> Option<KindId> {
        match &self.source {
            Source::Kind(kind) => Some(*kind),
            Source::Field(_, field) => host.world.schema[*field].domain.ty.listed().flatten(),
            Source::Items(_) => None,
        }
    }

    /// The members before any test is made of them, narrowed to a system if one is given.
    pub(super) fn candidates<'a>(
        &'a self,
        host: &'a Host,
        system: Option<&'a Entity>,
    ) -> Result<impl DoubleEndedIterator<Item = Entity> + 'a> {
        let world = &host.world;
        let disjoint = matches!((system, &self.system), (Some(one), Some(other)) if one != other);
        let system = system.or(self.system.as_ref());
        let (mut list, holder) = match &self.source {
            _ if disjoint => (&[][..], None),
            Source::Kind(kind) => (world.members(*kind), None),
            Source::Items(items) => (&items[..], None),
            Source::Field(holder, field) => {
                let holder = world.live(*holder)?;
                (world.list(holder, *field), Some((holder, &world.schema[*field].storage)))
            }
        };

        // The system's own index is in id order, so it can stand in for any list that is too.
        let mut belongs = None;
        if let (Some(system), Some(kind)) = (system, self.member_kind(host)) {
            let local = match world.schema[kind].site {
                Some(site) => world.list(world.live(*system)?, site.listed),
                None => {
                    if system.kind() == kind {
                        std::slice::from_ref(system)
                    } else {
                        &[]
                    }
                }
            };
            match holder {
                _ if local.len() >= list.len() => {}
                None => list = local,
                Some((holder, Storage::Reverse(field))) => {
                    (list, belongs) = (local, Some((holder, *field)))
                }
                Some(_) => {}
            }
        }
        host.meter.charge(1 + list.len() as u64)?;
        let system = system.copied();
        Ok(list.iter().copied().filter(move |entity| {
            world.holds(*entity)
                && belongs
                    .is_none_or(|(holder, field)| world.reference(*entity, field) == Some(holder))
                && (system.is_none() || world.system_of(*entity) == system)
        }))
    }

    /// The index of the first test that an entity fails.
    pub(super) fn rejection(&self, host: &Host, entity: Entity) -> Result<Option<usize>> {
        for (index, filter) in self.filters.iter().enumerate() {
            if !filter.test(host, entity)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Visits each member in order, until the visitor has what it wants.
    pub fn visit<T>(
        &self,
        host: &Host,
        mut visitor: impl FnMut(Entity) -> Result<ControlFlow<T>>,
    ) -> Result<Option<T>> {
        for entity in self.candidates(host, None)? {
            if self.rejection(host, entity)?.is_none()
                && let ControlFlow::Break(found) = visitor(entity)?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    pub fn find(
        &self,
        host: &Host,
        mut test: impl FnMut(Entity) -> Result<bool>,
    ) -> Result<Option<Entity>> {
        self.visit(host, |entity| {
            Ok(if test(entity)? { ControlFlow::Break(entity) } else { ControlFlow::Continue(()) })
        })
    }

    pub fn for_each(
        &self,
        host: &Host,
        mut visitor: impl FnMut(Entity) -> Result<()>,
    ) -> Result<()> {
        self.find(host, |entity| visitor(entity).map(|()| false)).map(drop)
    }

    pub fn to_vec(&self, host: &Host) -> Result<Vec<Entity>> {
        let mut members = Vec::new();
        self.for_each(host, |entity| {
            members.push(entity);
            Ok(())
        })?;
        Ok(members)
    }

    pub fn count(&self, host: &Host) -> Result<i64> {
        let mut count = 0;
        self.for_each(host, |_| {
            count += 1;
            Ok(())
        })?;
        Ok(count)
    }

    /// The member with the lowest key, and that key. Ties go to the lowest id.
    pub fn lowest(
        &self,
        host: &Host,
        mut key: impl FnMut(Entity) -> Result<f64>,
    ) -> Result<Option<(f64, Entity)>> {
        let mut best = None;
        self.for_each(host, |entity| {
            let candidate = (key(entity)?, entity);
            if best.is_none_or(|best| candidate < best) {
                best = Some(candidate);
            }
            Ok(())
        })?;
        Ok(best)
    }
}
