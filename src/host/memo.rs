//! What searches remember for one another.
//!
//! Two filters with the same fingerprint give the same answers until one of their inputs changes,
//! so the members that pass in each system are worked out once, for every entity that asks.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    Collection, Fingerprint, Host,
    fingerprint::{Inputs, Stamp},
    network::Network,
};
use crate::pack::Entity;

/// How many different selections are remembered at once.
const MAX_SIEVES: usize = 8192;

/// How many entries they may hold between them: so many, and so many more for each entity of the world.
const MAX_ENTRIES: (usize, usize) = (1 << 16, 16);

/// The place in lowered code that makes a collection, its source, and what its filters capture.
pub(crate) type Recipe = [u64; 6];

pub(super) struct Memo {
    /// Tells this memo from any other, since a collection may outlive it. Nothing else depends on the number.
    pub epoch: u64,
    ids: FxHashMap<Box<[u64]>, usize>,
    pub sieves: Vec<Remembered>,
    entries: usize,
    collections: FxHashMap<Recipe, Arc<Collection>>,
}

/// What is known of one source and its first few filters.
#[derive(Default)]
pub(super) struct Remembered {
    inputs: Inputs,
    pub stamp: Option<Stamp>,
    pub systems: FxHashMap<Entity, Sifted>,
    /// If the members are links: the routes over them from each system.
    pub networks: FxHashMap<Entity, Box<Network>>,
    /// In a search's first sieve: what those that found nothing came across.
    pub misses: Vec<Miss>,
    /// For a collection of links, and by the slot of a system to start from, the number of its miss, from 1.
    pub missed_from: Vec<(LinksId, Vec<u32>)>,
    /// In a later sieve: those misses, less the systems where nothing passes this far.
    pub narrowed: FxHashMap<u32, Arc<[Entity]>>,
    entries: usize,
}

/// The sieves of a collection's first filter, its first two, and so on, in the memo of an epoch.
#[derive(Clone)]
pub(super) struct SieveIds {
    pub epoch: u64,
    pub ids: SmallVec<[usize; 4]>,
    /// Whether they are just the one sieve of the source, with no filter.
    pub unfiltered: bool,
}

pub(super) struct Sifted {
    pub members: Option<Arc<[Entity]>>,
    /// The work that finding them took, which each search that uses them is charged.
    pub cost: u64,
    /// Their positions, with the version of the geometry and the time that those are of.
    pub spots: Option<((u64, u64), Arc<Spots>)>,
}

/// Members in id order and where they are, as columns so that distances are worked out several at a time.
pub(super) struct Spots {
    pub members: Arc<[Entity]>,
    /// Every x, then every y, then every distance from the nearest short cut.
    /// Empty if none has a position; NaN for one that has not.
    pub numbers: Box<[f64]>,
}

/// The only systems within reach that have members, and the work that it took to learn this.
pub(super) struct Miss {
    pub systems: Arc<[Entity]>,
    pub cost: u64,
}

/// A collection of links, for as long as nothing that it depends on changes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct LinksId(pub usize, pub Stamp);

impl Default for Memo {
    fn default() -> Self {
        static NEXT_EPOCH: AtomicU64 = AtomicU64::new(0);
        let (ids, sieves, collections) = Default::default();
        Self {
            epoch: NEXT_EPOCH.fetch_add(1, Ordering::Relaxed),
            ids,
            sieves,
            entries: 0,
            collections,
        }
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

    pub fn id_of(&mut self, print: &Fingerprint) -> Option<usize> {
        if let Some(id) = self.ids.get(&print.key[..]) {
            return Some(*id);
        }
        (self.sieves.len() < MAX_SIEVES).then(|| {
            self.sieves.push(Remembered { inputs: print.inputs.tidied(), ..Remembered::default() });
            *self.ids.entry(print.key[..].into()).or_insert(self.sieves.len() - 1)
        })
    }

    /// Empties a sieve whose inputs have changed since it was last asked for, and says whether they held still.
    #[inline]
    pub fn refresh(&mut self, host: &Host, id: usize, outside: u64) -> bool {
        let sieve = &mut self.sieves[id];
        let stamp = Some(sieve.inputs.stamp(host, outside));
        let steady = std::mem::replace(&mut sieve.stamp, stamp) == stamp;
        if !steady && sieve.entries > 0 {
            self.entries -= std::mem::take(&mut sieve.entries);
            sieve.systems.clear();
            sieve.networks.clear();
            sieve.misses.clear();
            sieve.missed_from.clear();
            sieve.narrowed.clear();
        }
        steady
    }

    pub fn grown(&mut self, id: usize, entries: usize) -> &mut Remembered {
        self.entries += entries;
        self.sieves[id].entries += entries;
        &mut self.sieves[id]
    }
}

impl Host {
    /// The collection that a recipe gave before, which already knows its sieves.
    #[inline]
    pub fn made_before(&self, recipe: &Recipe) -> Option<Arc<Collection>> {
        self.memo.borrow().collections.get(recipe).cloned()
    }

    pub fn keep_made(&self, recipe: Recipe, collection: &Arc<Collection>) {
        let collections = &mut self.memo.borrow_mut().collections;
        if collections.len() >= MAX_SIEVES {
            collections.clear();
        }
        collections.insert(recipe, collection.clone());
    }
}
