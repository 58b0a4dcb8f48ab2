//! What searches remember for one another.
//!
//! Two filters with the same fingerprint give the same answers until one of their inputs changes,
//! so the members that pass in each system are worked out once, for every entity that asks. A write
//! that can be traced to some members makes only their systems stale.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    Collection, Fingerprint, Host,
    by_system::BySystem,
    fingerprint::{Change, Inputs},
    network::{Network, Seen},
    siftings::Siftings,
};
use crate::{
    pack::{Entity, FieldId, Result, Value},
    world::World,
};

/// How many different selections are remembered at once.
const MAX_SIEVES: usize = 8192;

/// How many entries they may hold between them: so many, and so many more for each entity of the world.
const MAX_ENTRIES: (usize, usize) = (1 << 16, 16);

/// The place in lowered code that makes a collection, its source, and what its filters capture.
pub(crate) type Recipe = [u64; 6];

/// Unlike an array, it is compared and hashed without a call.
type Words = (u64, u64, u64, u64, u64, u64);

pub(super) struct Memo {
    /// Tells this memo from any other, since a collection may outlive it. Nothing else depends on the number.
    epoch: u64,
    ids: FxHashMap<Box<[u64]>, u32>,
    sieves: Vec<Remembered>,
    entries: usize,
    collections: FxHashMap<Words, Arc<Collection>>,
    /// The links that a traveller last had: for whom and when, the collection, and the work that it took.
    links: Option<(Words, Value, u64)>,
    pub seen: Seen,
}

/// What is known of one source and its first few filters. A search takes out what it needs, and
/// puts it back; one nested in it that wants the same does without.
pub(super) struct Remembered {
    inputs: Inputs,
    /// How many times its inputs have changed.
    generation: u64,
    pub siftings: Option<Box<Siftings>>,
    /// If the members are links: the routes over them from each system.
    pub networks: BySystem<Network>,
    network_entries: usize,
}

/// The sieves of a collection's first filter, its first two, and so on, in the memo of an epoch.
#[derive(Clone, Copy, Default)]
pub(super) struct SieveIds {
    epoch: u64,
    pub ids: [u32; 4],
    count: usize,
    /// Whether they are just the one sieve of the source, with no filter.
    unfiltered: bool,
}

/// Where a search is going to look.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    OneSystem,
    Network,
}

/// A collection of links, for as long as nothing that it depends on changes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct LinksId(pub u32, u64);

impl SieveIds {
    #[inline]
    pub fn ids(&self) -> &[u32] {
        &self.ids[..self.count.min(4)]
    }

    /// How many of the collection's filters they stand for.
    pub fn applied(&self) -> usize {
        if self.unfiltered { 0 } else { self.count }
    }

    fn push(&mut self, id: u32) {
        self.ids[self.count] = id;
        self.count += 1;
    }
}

impl Default for Memo {
    fn default() -> Self {
        static NEXT_EPOCH: AtomicU64 = AtomicU64::new(0);
        let (ids, sieves, collections, seen) = Default::default();
        let epoch = NEXT_EPOCH.fetch_add(1, Ordering::Relaxed);
        Self { epoch, ids, sieves, entries: 0, collections, links: None, seen }
    }
}

impl std::ops::Index<u32> for Memo {
    type Output = Remembered;

    fn index(&self, id: u32) -> &Remembered {
        &self.sieves[id as usize]
    }
}

impl std::ops::IndexMut<u32> for Memo {
    fn index_mut(&mut self, id: u32) -> &mut Remembered {
        &mut self.sieves[id as usize]
    }
}

impl Memo {
    /// Starts afresh when it has grown too large. No search may be under way.
    #[inline]
    pub fn trim(&mut self, entities: impl FnOnce() -> usize) {
        if self.sieves.len() >= MAX_SIEVES
            || self.entries > MAX_ENTRIES.0
                && self.entries > MAX_ENTRIES.0 + MAX_ENTRIES.1 * entities()
        {
            *self = Self::default();
        }
    }

    fn id_of(&mut self, print: &Fingerprint) -> Option<u32> {
        if let Some(id) = self.ids.get(&print.key[..]) {
            return Some(*id);
        }
        (self.sieves.len() < MAX_SIEVES).then(|| {
            self.sieves.push(Remembered {
                inputs: print.inputs(),
                generation: 0,
                siftings: Some(Box::default()),
                networks: BySystem::default(),
                network_entries: 0,
            });
            *self.ids.entry(print.key[..].into()).or_insert(self.sieves.len() as u32 - 1)
        })
    }

    /// Says how many of a collection's sieves are worth using, and rids those of what is stale.
    ///
    /// A filter after the first is applied ahead only while its inputs hold still. One that reads
    /// claims, say, would otherwise be run on every member after every order. But to look in
    /// many systems, what it knows of those that no write has touched is worth that.
    fn refresh(&mut self, host: &Host, ids: &[u32], reach: Reach, outside: &[u64]) -> usize {
        let world = &host.world;
        for (index, &id) in ids.iter().enumerate() {
            let inputs = &mut self[id].inputs;
            let now = inputs.stamp(host, outside.get(index).copied().unwrap_or(0));
            let change = inputs.change(world, now);
            let is_put_off = matches!((change, reach), (Change::Since(_), Reach::OneSystem))
                && index > 0
                && !inputs.hold_still(world);
            if !is_put_off {
                inputs.see(now);
                if change != Change::None {
                    self.forget(world, id, change);
                }
            }
            if is_put_off || change == Change::Any && index > 0 {
                return index;
            }
        }
        ids.len()
    }

    /// Drops what a change has made stale.
    fn forget(&mut self, world: &World, id: u32, change: Change) {
        let sieve = &mut self.sieves[id as usize];
        sieve.generation += 1;
        sieve.networks = BySystem::default();
        self.entries -= std::mem::take(&mut sieve.network_entries);
        // If they are out, the inputs are a game's own, and have changed in the middle of a search.
        let Some(siftings) = &mut sieve.siftings else { return };
        let mut touched = SmallVec::<[Entity; 8]>::new();
        let touch = |member| {
            let system = world.system_of(member);
            touched.extend(system.filter(|system| touched.last() != Some(system)));
        };
        let is_traced = matches!(change, Change::Since(seen)
            if world.trace(&sieve.inputs.trails, seen, siftings.patience(), touch).is_some());
        if is_traced { siftings.forget(&touched) } else { siftings.clear() }
    }

    pub fn links_id(&self, id: u32) -> LinksId {
        LinksId(id, self[id].generation)
    }

    #[inline]
    pub fn put_siftings(&mut self, id: u32, mut siftings: Box<Siftings>) {
        self.entries += siftings.take_growth();
        self[id].siftings = Some(siftings);
    }

    #[inline]
    pub fn put_network(&mut self, links: LinksId, mut network: Network) {
        if self.links_id(links.0) == links {
            let Remembered { networks, network_entries, .. } = &mut self.sieves[links.0 as usize];
            let (systems, size) = (network.take_growth(), networks.size());
            networks.insert(network.origin(), network);
            let grown = systems + networks.size() - size;
            *network_entries += grown;
            self.entries += grown;
        }
    }
}

impl Host {
    /// The sieves to use for a collection now. Interpreted scripts use none.
    #[inline(always)]
    pub(super) fn sieves_of(&self, collection: &Collection, reach: Reach) -> SieveIds {
        if !self.lowering.get() {
            return SieveIds::default();
        }
        let mut memo = self.memo.borrow_mut();
        if let Some(known) = collection.sieves.get().filter(|known| known.epoch == memo.epoch) {
            return SieveIds { count: memo.refresh(self, known.ids(), reach, &[]), ..*known };
        }
        drop(memo);
        self.identify(collection, reach)
    }

    fn identify(&self, collection: &Collection, reach: Reach) -> SieveIds {
        let mut known = SieveIds { epoch: self.memo.borrow().epoch, ..SieveIds::default() };
        let (mut print, mut outside) = (Fingerprint::default(), SmallVec::<[u64; 4]>::new());
        let Some(kind) = collection.fingerprint_source(self, &mut print) else { return known };
        for filter in collection.filters.iter().take(known.ids.len()) {
            let printed = filter.fingerprint(self, kind, &mut print);
            let Some(id) = printed.and_then(|()| self.memo.borrow_mut().id_of(&print)) else {
                break;
            };
            known.push(id);
            outside.push(print.outside);
        }
        if known.count == 0 {
            print = Fingerprint::default();
            collection.fingerprint_source(self, &mut print);
            self.memo.borrow_mut().id_of(&print).into_iter().for_each(|id| known.push(id));
            known.unfiltered = true;
        }
        if !print.varies {
            collection.sieves.get_or_init(|| known);
        }
        let count = self.memo.borrow_mut().refresh(self, known.ids(), reach, &outside);
        SieveIds { count, ..known }
    }

    /// The field that gives a traveller's links. A search and the route to what it found ask in turn.
    #[inline]
    pub(super) fn links_of(&self, traveller: Entity, field: FieldId) -> Result<Value> {
        let (world, meter) = (&self.world, &self.meter);
        let asked = (
            traveller.bits(),
            world.version(),
            world.time.to_bits(),
            self.increment.to_bits(),
            meter.depth().into(),
            self.era.get(),
        );
        if let Some((known, links, cost)) = &self.memo.borrow().links
            && *known == asked
            && self.lowering.get()
        {
            return meter.charge(*cost).map(|()| links.clone());
        }
        let before = meter.work();
        let links = self.get(traveller, field)?;
        if self.lowering.get() {
            self.memo.borrow_mut().links =
                Some((asked, links.clone(), meter.work().saturating_sub(before)));
        }
        Ok(links)
    }

    /// The collection that a recipe gave before, which already knows its sieves.
    #[inline]
    pub fn made_before(&self, recipe: &Recipe) -> Option<Arc<Collection>> {
        self.memo.borrow().collections.get(&Words::from(*recipe)).cloned()
    }

    pub fn keep_made(&self, recipe: Recipe, collection: &Arc<Collection>) {
        let collections = &mut self.memo.borrow_mut().collections;
        if collections.len() >= MAX_SIEVES {
            collections.clear();
        }
        collections.insert(recipe.into(), collection.clone());
    }
}
