//! Lazy collections of entities: a source, and the tests that its members must pass.

use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::{Fingerprint, Host, memo::SieveIds};
use crate::pack::{Entity, FieldId, KindId, Object, Result, Scale, Span, Storage, Value, bail};

pub(crate) type Tester<'a> = &'a mut dyn FnMut(Entity) -> Result<bool>;

/// A list that has all the candidates and, unless it has no others, a test that tells which they are.
type Shortlist<'a, F> = (&'a [Entity], Option<F>);

/// A pure function of one entity: a filter, a key or a derived field.
pub(crate) trait Callback: Send + Sync {
    fn call(&self, host: &Host, entity: Entity) -> Result<Value>;

    /// Calls it with no argument, if it is a script's closure that takes none.
    fn call_alone(&self, _: &Host) -> Option<Result<Value>> {
        None
    }

    fn test(&self, host: &Host, entity: Entity) -> Result<bool> {
        match self.call(host, entity)? {
            Value::Bool(passes) => Ok(passes),
            other => bail!("this test must give `true` or `false`, but gave {}", other.describe()),
        }
    }

    /// Lends out the test, to be made of many entities for the price of getting ready once.
    fn with_tester(&self, host: &Host, work: &mut dyn FnMut(Tester) -> Result<()>) -> Result<()> {
        work(&mut |entity| self.test(host, entity))
    }

    /// Moves those that pass the test to the front, and says how many they are. They are of a kind
    /// for which it has given a fingerprint.
    fn retain(&self, host: &Host, members: &mut [Entity]) -> Result<usize> {
        let mut kept = 0;
        self.with_tester(host, &mut |test| {
            for index in 0..members.len() {
                members[kept] = members[index];
                kept += usize::from(test(members[index])?);
            }
            Ok(())
        })?;
        Ok(kept)
    }

    /// Calls it for each of some entities, for the price of getting ready once.
    fn call_each(&self, host: &Host, entities: &[Entity]) -> Result<Vec<Value>> {
        entities.iter().map(|entity| self.call(host, *entity)).collect()
    }

    /// Asks the processor for what it will read of some entities.
    fn fetch(&self, _host: &Host, _entities: &[Entity]) {}

    /// Where it is written.
    fn span(&self) -> Option<Span> {
        None
    }

    /// Adds what it has captured.
    fn weigh(&self, _scale: &mut Scale, _depth: usize) -> Option<()> {
        Some(())
    }

    /// Adds all that its answers for entities of a kind depend on, if that is known.
    fn fingerprint(&self, _host: &Host, _kind: KindId, _print: &mut Fingerprint) -> Option<()> {
        None
    }
}

#[derive(Clone)]
pub(crate) struct Func(pub Arc<dyn Callback>);

impl Object for Func {
    fn noun(&self) -> &'static str {
        "a closure"
    }

    fn weigh(&self, scale: &mut Scale, depth: usize) -> Option<()> {
        self.0.weigh(scale, depth)
    }
}

impl std::ops::Deref for Func {
    type Target = dyn Callback;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl Func {
    pub fn number(&self, host: &Host, entity: Entity) -> Result<f64> {
        let value = self.call(host, entity)?;
        let Some(number) = value.as_float().filter(|number| !number.is_nan()) else {
            bail!("this closure must give a number, but gave {}", value.describe());
        };
        Ok(number)
    }
}

pub(crate) struct Collection {
    source: Source,
    /// Keeps only those in one system.
    system: Option<Entity>,
    pub filters: SmallVec<[Func; 2]>,
    /// Where the memo keeps what it knows of this, once a search has found that out.
    pub(super) sieves: OnceLock<SieveIds>,
}

/// A copy is made to be given more filters, and so must find its own sieves.
impl Clone for Collection {
    fn clone(&self) -> Self {
        Self {
            source: self.source.clone(),
            system: self.system,
            filters: self.filters.clone(),
            sieves: OnceLock::new(),
        }
    }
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

    fn weigh(&self, scale: &mut Scale, depth: usize) -> Option<()> {
        self.filters.iter().try_for_each(|filter| {
            scale.add(Scale::ENTRY, depth)?;
            filter.weigh(scale, depth)
        })
    }
}

impl From<Collection> for Value {
    fn from(collection: Collection) -> Self {
        Self::Object(Arc::new(collection))
    }
}

impl Collection {
    fn new(source: Source) -> Self {
        Self { source, system: None, filters: SmallVec::new(), sieves: OnceLock::new() }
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

    pub fn filter(&self, test: Func) -> Self {
        let mut filtered = self.clone();
        filtered.filters.push(test);
        filtered
    }

    pub fn within(&self, system: Entity) -> Self {
        match self.system {
            Some(other) if other != system => Self::items([]),
            _ => Self { system: Some(system), ..self.clone() },
        }
    }

    /// Other candidates, for the same tests.
    pub(super) fn with_items(&self, items: Vec<Entity>) -> Self {
        Self { filters: self.filters.clone(), ..Self::items(items) }
    }

    /// Whether both are made from one and the same list of candidates.
    pub fn has_items_of(&self, other: &Self) -> bool {
        matches!((&self.source, &other.source), (Source::Items(one), Source::Items(other)) if Arc::ptr_eq(one, other))
    }

    /// If its candidates in a system are some of one kind's, in id order: that kind, and which.
    pub(super) fn as_subset<'a>(
        &self,
        host: &'a Host,
        system: Entity,
    ) -> Option<(KindId, impl Fn(Entity) -> bool + use<'a>)> {
        let world = &host.world;
        let owner = match self.source {
            _ if self.system.is_some_and(|own| own != system) => return None,
            Source::Kind(_) => None,
            Source::Field(holder, list)
                if let Storage::Reverse(field) = world.schema[list].storage =>
            {
                Some((world.find(holder)?, field))
            }
            _ => return None,
        };
        let belongs = move |entity| {
            owner.is_none_or(|(holder, field)| world.reference(entity, field) == Some(holder))
        };
        Some((self.member_kind(&world.schema)?, belongs))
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

    /// The kind that the collection is, if it is one whole.
    pub fn as_kind(&self) -> Option<KindId> {
        match self.source {
            Source::Kind(kind) if self.system.is_none() && self.filters.is_empty() => Some(kind),
            _ => None,
        }
    }

    /// The kind of its members, if they have only one.
    pub fn member_kind(&self, schema: &crate::pack::Schema) -> Option<KindId> {
        match &self.source {
            Source::Kind(kind) => Some(*kind),
            Source::Field(_, field) => schema[*field].domain.ty.listed().flatten(),
            Source::Items(_) => None,
        }
    }

    /// Adds what its candidates depend on, and gives their kind.
    pub(super) fn fingerprint_source(
        &self,
        host: &Host,
        print: &mut Fingerprint,
    ) -> Option<KindId> {
        let schema = &host.world.schema;
        let kind = self.member_kind(schema)?;
        let (site, membership) = (schema[kind].site.as_ref(), schema[kind].membership());
        match (site, schema.system) {
            // A system's own list changes whenever a member comes, goes, is made or is deleted.
            (Some(site), Some(system)) if print.is_outermost() => {
                print.reads_of_system(site.listed);
                print.reads(&[schema[system].membership()]);
            }
            (Some(site), _) => print.reads(&[membership, site.system]),
            (None, _) => print.reads(&[membership]),
        }
        if let Source::Field(holder, field) = self.source {
            print.entity(host, holder);
            print.words([field.0.into()]);
            print.reads(&[field]);
        }
        print.words([kind.0.into(), self.system.map_or(0, Entity::bits)]);
        // The routes over links are remembered with them, and depend on where each leads.
        if let Some((_, partner)) = schema.link.filter(|(passage, _)| passage.kind == kind) {
            print.reads(&[partner]);
        }
        Some(kind)
    }

    /// The members before any test is made of them, narrowed to a system if one is given.
    pub fn candidates<'a>(
        &'a self,
        host: &'a Host,
        system: Option<&'a Entity>,
    ) -> Result<impl Iterator<Item = Entity> + 'a> {
        let (list, check) = self.shortlist(host, system)?;
        Ok(list
            .iter()
            .copied()
            .filter(move |entity| check.as_ref().is_none_or(|check| check(entity))))
    }

    /// The same, for a caller that can take a whole list at once.
    #[inline]
    pub(super) fn shortlist<'a>(
        &'a self,
        host: &'a Host,
        system: Option<&'a Entity>,
    ) -> Result<Shortlist<'a, impl Fn(&Entity) -> bool + 'a>> {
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
        let (mut belongs, mut is_live) = (None, holder.is_some());
        let mut system_to_check = system.copied();
        if let (Some(system), Some(kind)) = (system, self.member_kind(&world.schema)) {
            let local = match world.schema[kind].site {
                Some(site) => world.list(world.live(*system)?, site.listed),
                None if system.kind() == kind => std::slice::from_ref(system),
                None => &[],
            };
            match holder {
                _ if local.len() >= list.len() => {}
                None => (list, system_to_check, is_live) = (local, None, system.kind() != kind),
                Some((holder, Storage::Reverse(field))) => {
                    (list, system_to_check, belongs) = (local, None, Some((holder, *field)))
                }
                Some(_) => {}
            }
        }
        host.meter.charge(1 + list.len() as u64)?;
        let is_exact = is_live && belongs.is_none() && system_to_check.is_none();
        let check = move |entity: &Entity| {
            world.holds(*entity)
                && belongs
                    .is_none_or(|(holder, field)| world.reference(*entity, field) == Some(holder))
                && (system_to_check.is_none() || world.system_of(*entity) == system_to_check)
        };
        Ok((list, (!is_exact).then_some(check)))
    }

    /// Each member in order. The tests are made as it goes.
    pub fn members<'a>(
        &'a self,
        host: &'a Host,
    ) -> Result<impl Iterator<Item = Result<Entity>> + 'a> {
        let sift = |entity| {
            rejection(&self.filters, host, entity)
                .map(|failed| failed.is_none().then_some(entity))
                .transpose()
        };
        Ok(self.candidates(host, None)?.filter_map(sift))
    }

    pub fn to_vec(&self, host: &Host) -> Result<Vec<Entity>> {
        match self.filters.is_empty().then(|| self.shortlist(host, None)).transpose()? {
            Some((list, None)) => Ok(list.into()),
            Some((list, Some(check))) => Ok(list.iter().copied().filter(check).collect()),
            None => self.members(host)?.collect(),
        }
    }
}

/// The index of the first test that an entity fails.
#[inline]
pub(super) fn rejection(filters: &[Func], host: &Host, entity: Entity) -> Result<Option<usize>> {
    for (index, filter) in filters.iter().enumerate() {
        if !filter.test(host, entity)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}
