//! What searches remember for one another.
//!
//! A lowered filter knows which columns it reads and which values it has captured. Two filters
//! with the same fingerprint give the same answers until one of those columns changes, so the
//! members that pass in each system are worked out once, for every entity that asks.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Collection, Func, Host, collection::rejection, network::Network, route::Chart};
use crate::{
    pack::{Entity, FieldId, KindId, Result, Value},
    world::Point,
};

/// How many different selections are remembered at once.
const MAX_SIEVES: usize = 8192;

/// How many entries they may hold between them, beyond this many for each entity of the world.
const MAX_ENTRIES: (usize, usize) = (1 << 16, 16);

/// What a computation depends on: values that identify it, and when its inputs last changed.
#[derive(Default)]
pub(crate) struct Fingerprint {
    key: SmallVec<[u64; 24]>,
    stamp: Stamp,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Stamp {
    version: u64,
    time: u64,
    /// The sum of the versions that a game gives for its own tests.
    outside: u64,
}

impl Fingerprint {
    #[inline]
    pub fn word(&mut self, word: u64) {
        self.key.push(word);
    }

    #[inline]
    pub fn reads(&mut self, host: &Host, field: FieldId) {
        self.stamp.version = self.stamp.version.max(host.world.version_of(field));
    }

    pub fn outside(&mut self, key: u64, version: u64) {
        self.key.extend([u64::MAX, key]);
        self.stamp.outside = self.stamp.outside.wrapping_add(version);
    }

    pub fn reads_time(&mut self, host: &Host) {
        self.stamp.time = host.world.time.to_bits();
    }

    pub fn reads_everything(&mut self, host: &Host) {
        self.word(host.increment.to_bits());
        self.stamp.version = host.world.version();
        self.reads_time(host);
    }

    pub(super) fn entity(&mut self, host: &Host, entity: Entity) -> Option<()> {
        self.word(entity.bits());
        host.world.holds(entity).then_some(())
    }

    /// Adds a captured value, unless it is of a sort that cannot be told apart cheaply.
    #[inline]
    pub fn value(&mut self, host: &Host, value: &Value) -> Option<()> {
        let (tag, word) = match value {
            Value::Entity(entity) => return self.entity(host, *entity),
            Value::None => (0, 0),
            Value::Bool(flag) => (1, u64::from(*flag)),
            Value::Int(number) => (2, number.cast_unsigned()),
            Value::Float(number) => (3, number.to_bits()),
            _ => return self.compound(host, value),
        };
        // A tag is smaller than any entity's bits, so no two values give the same words.
        self.key.extend_from_slice(&[tag, word]);
        Some(())
    }

    fn compound(&mut self, host: &Host, value: &Value) -> Option<()> {
        match value {
            Value::Text(text) if text.len() <= 32 => {
                self.key.extend([4, text.len() as u64]);
                self.key.extend(
                    text.as_bytes().chunks(8).map(|chunk| {
                        chunk.iter().fold(0, |word, byte| word << 8 | u64::from(*byte))
                    }),
                );
                Some(())
            }
            Value::List(items) if items.len() <= 16 => {
                self.key.extend([5, items.len() as u64]);
                items.iter().try_for_each(|item| self.value(host, item))
            }
            Value::Map(map) if map.len() <= 16 => {
                self.key.extend([6, map.len() as u64]);
                map.iter().try_for_each(|(key, item)| {
                    self.value(host, &key.clone().into()).and(self.value(host, item))
                })
            }
            _ => {
                let collection =
                    value.as_object::<Collection>().filter(|_| self.key.len() < 128)?;
                self.key.extend([7, collection.filters.len() as u64]);
                let kind = collection.fingerprint_source(host, self)?;
                collection
                    .filters
                    .iter()
                    .try_for_each(|filter| filter.fingerprint(host, kind, self))
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Memo {
    ids: FxHashMap<Box<[u64]>, usize>,
    sieves: Vec<Remembered>,
    entries: usize,
}

/// What is known of one source and its first few filters.
#[derive(Default)]
struct Remembered {
    stamp: Option<Stamp>,
    systems: FxHashMap<Entity, Sifted>,
    /// If the members are links: the routes over them from each system.
    networks: FxHashMap<Entity, Network>,
    /// By a sieve of links and a system to start from, what a search that found nothing came across.
    misses: FxHashMap<(usize, Stamp, Entity), Miss>,
    entries: usize,
}

#[derive(Clone)]
struct Sifted {
    members: Option<Arc<[Entity]>>,
    /// The work that finding them took, which each search that uses them is charged.
    cost: u64,
    spots: Option<(Stamp, Arc<[Spot]>)>,
}

/// The only systems within reach that have members, and the work that it took to learn this.
#[derive(Clone)]
pub(super) struct Miss {
    pub systems: Arc<[Entity]>,
    pub cost: u64,
}

/// A member's position, and its distance from the nearest short cut.
pub(super) struct Spot {
    pub entity: Entity,
    pub point: Option<Point>,
    pub to_short_cut: f64,
}

impl Memo {
    /// Starts afresh when it has grown too large. No search may be under way.
    pub fn trim(&mut self, entities: impl FnOnce() -> usize) {
        if self.sieves.len() >= MAX_SIEVES
            || self.entries > MAX_ENTRIES.0
                && self.entries > MAX_ENTRIES.0 + MAX_ENTRIES.1 * entities()
        {
            *self = Self::default();
        }
    }

    /// The sieve for a fingerprint, and whether it was last asked for with nothing changed since.
    fn open(&mut self, print: &Fingerprint) -> Option<(usize, bool)> {
        let id = match self.ids.get(&print.key[..]) {
            Some(id) => *id,
            None if self.sieves.len() >= MAX_SIEVES => return None,
            None => {
                self.sieves.push(Remembered::default());
                *self.ids.entry(print.key[..].into()).or_insert(self.sieves.len() - 1)
            }
        };
        let sieve = &mut self.sieves[id];
        let steady = sieve.stamp.replace(print.stamp) == Some(print.stamp);
        if !steady && sieve.entries > 0 {
            self.entries -= sieve.entries;
            *sieve = Remembered { stamp: sieve.stamp, ..Remembered::default() };
        }
        Some((id, steady))
    }

    fn grown(&mut self, id: usize, entries: usize) -> &mut Remembered {
        self.entries += entries;
        self.sieves[id].entries += entries;
        &mut self.sieves[id]
    }
}

/// A collection as one search sees it: members that have passed its first filters, remembered
/// by system, and the rest of its filters to be tried on those that matter.
pub(super) struct Sieve<'a> {
    host: &'a Host,
    /// The remembered sieve for one filter, for two, and so on; or just that for none.
    ids: SmallVec<[usize; 4]>,
    applied: usize,
    stamp: Stamp,
    kind: KindId,
}

impl<'a> Sieve<'a> {
    /// A filter after the first is applied ahead only while its inputs hold still. One that reads
    /// claims, say, would otherwise be run on every member after every order.
    pub fn new(host: &'a Host, collection: &Collection) -> Self {
        let mut sieve = Self {
            host,
            ids: SmallVec::new(),
            applied: 0,
            stamp: Stamp::default(),
            kind: KindId::default(),
        };
        let mut print = Fingerprint::default();
        let Some(kind) =
            host.lowering.get().then(|| collection.fingerprint_source(host, &mut print)).flatten()
        else {
            return sieve;
        };
        sieve.kind = kind;
        if let Some((_, partner)) =
            host.world.schema.link.filter(|(passage, _)| passage.kind == kind)
        {
            print.reads(host, partner);
        }
        let source = (print.key.len(), print.stamp);
        for (index, filter) in collection.filters.iter().enumerate() {
            let opened = filter
                .fingerprint(host, kind, &mut print)
                .and_then(|()| host.memo.borrow_mut().open(&print));
            let Some((id, _)) = opened.filter(|(_, steady)| index == 0 || *steady) else { break };
            sieve.ids.push(id);
            (sieve.applied, sieve.stamp) = (index + 1, print.stamp);
        }
        if sieve.applied == 0 {
            print.key.truncate(source.0);
            (print.stamp, sieve.stamp) = (source.1, source.1);
            sieve.ids.extend(host.memo.borrow_mut().open(&print).map(|(id, _)| id));
        }
        sieve
    }

    /// The filters that have yet to be tried.
    pub fn rest<'c>(&self, collection: &'c Collection) -> &'c [Func] {
        &collection.filters[self.applied..]
    }

    pub fn members(
        &self,
        collection: &Collection,
        system: Entity,
    ) -> Result<Option<Arc<[Entity]>>> {
        self.members_after(self.ids.len(), collection, system)
    }

    fn members_after(
        &self,
        sieves: usize,
        collection: &Collection,
        system: Entity,
    ) -> Result<Option<Arc<[Entity]>>> {
        let host = self.host;
        let id = sieves.checked_sub(1).map(|last| self.ids[last]);
        if let Some(sifted) = id.as_ref().and_then(|id| {
            host.memo.borrow().sieves[*id]
                .systems
                .get(&system)
                .map(|sifted| (sifted.members.clone(), sifted.cost))
        }) {
            return host.meter.charge(sifted.1).map(|()| sifted.0);
        }
        let before = host.meter.work();
        let mut members: SmallVec<[Entity; 64]> = match sieves {
            0 | 1 => collection.candidates(host, Some(&system))?.collect(),
            _ => self
                .members_after(sieves - 1, collection, system)?
                .as_deref()
                .unwrap_or_default()
                .into(),
        };
        if self.applied > 0 {
            // Rhai would not have tested them all, so an error here may be none at all.
            let filter = std::slice::from_ref(&collection.filters[sieves - 1]);
            let mut failure = Ok(());
            members.retain(|member| {
                failure.is_ok()
                    && rejection(filter, host, *member).map_err(|error| failure = Err(error))
                        == Ok(None)
            });
            failure.inspect_err(|_| host.meter.doubt())?;
        }
        let members = (!members.is_empty()).then(|| Arc::<[Entity]>::from(&members[..]));
        if let Some(id) = id {
            let sifted = Sifted {
                members: members.clone(),
                cost: host.meter.work().saturating_sub(before),
                spots: None,
            };
            let size = 1 + members.as_ref().map_or(0, |members| members.len());
            host.memo.borrow_mut().grown(id, size).systems.insert(system, sifted);
        }
        Ok(members)
    }

    /// The members in a system, with their positions now.
    pub fn spots(&self, collection: &Collection, system: Entity) -> Result<Option<Arc<[Spot]>>> {
        let host = self.host;
        let Some(id) = self.ids.last().copied() else {
            return Ok(self
                .members(collection, system)?
                .map(|members| self.place(system, &members)));
        };
        let stamp = Stamp {
            version: host.world.geometry_version(self.kind),
            time: host.world.time.to_bits(),
            outside: 0,
        };
        match host.memo.borrow().sieves[id].systems.get(&system) {
            Some(Sifted { members: None, cost, .. }) => {
                return host.meter.charge(*cost).map(|()| None);
            }
            Some(Sifted { spots: Some((placed, spots)), cost, .. }) if *placed == stamp => {
                return host.meter.charge(*cost).map(|()| Some(spots.clone()));
            }
            _ => {}
        }
        let spots = self.members(collection, system)?.map(|members| self.place(system, &members));
        if let Some(sifted) = host.memo.borrow_mut().sieves[id].systems.get_mut(&system) {
            sifted.spots = spots.clone().map(|spots| (stamp, spots));
        }
        Ok(spots)
    }

    fn place(&self, system: Entity, members: &[Entity]) -> Arc<[Spot]> {
        let chart = Chart::new(self.host, system);
        let spot = |&entity: &Entity| {
            let point = self.host.point_of(entity);
            Spot {
                entity,
                point,
                to_short_cut: point.map_or(f64::INFINITY, |point| chart.origin(point).to_short_cut),
            }
        };
        members.iter().map(spot).collect()
    }

    /// The id under which whole collections, with no filter left to try, are remembered.
    fn whole(&self, collection: &Collection) -> Option<usize> {
        self.ids.last().copied().filter(|_| self.rest(collection).is_empty())
    }

    /// Takes out the routes from a system, to be explored further and put back.
    pub fn take_network(&self, links: &Collection, origin: Entity) -> Option<Network> {
        self.host.memo.borrow_mut().sieves[self.whole(links)?].networks.remove(&origin)
    }

    pub fn keep_network(&self, links: &Collection, origin: Entity, mut network: Network) {
        if let Some(id) = self.whole(links) {
            let grown = network.take_growth();
            self.host.memo.borrow_mut().grown(id, grown).networks.insert(origin, network);
        }
    }

    /// What identifies a collection of links while nothing that it depends on changes.
    pub fn identity(&self, links: &Collection) -> Option<LinksId> {
        self.whole(links).map(|id| LinksId(id, self.stamp))
    }

    pub fn miss(&self, links: LinksId, origin: Entity) -> Option<Miss> {
        self.host.memo.borrow().sieves[*self.ids.last()?]
            .misses
            .get(&(links.0, links.1, origin))
            .cloned()
    }

    /// Whatever can be reached from one of `origins` was reached by the search that missed.
    pub fn keep_miss(&self, links: LinksId, origins: &[Entity], miss: &Miss) {
        if let Some(&id) = self.ids.last() {
            let mut memo = self.host.memo.borrow_mut();
            memo.grown(id, origins.len())
                .misses
                .extend(origins.iter().map(|origin| ((links.0, links.1, *origin), miss.clone())));
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct LinksId(usize, Stamp);
