//! The systems that can be reached from one, by number of transits. It is explored only as far
//! as it is asked, and remembered for the next traveller with the same links to choose from.

use std::ops::Range;

use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::{
    Collection, Host,
    collection::rejection,
    memo::{LinksId, Reach, SieveIds},
    sieve::Sieve,
};
use crate::pack::{Entity, Result};

/// Most are small, and reading one then touches one stretch of memory.
pub(super) struct Network {
    /// Layer after layer, each in id order. Elsewhere a system is its index here.
    reached: SmallVec<[Reached; 16]>,
    hops: SmallVec<[Hop; 16]>,
    /// Where each layer ends, and the work that exploring it took.
    layers: SmallVec<[(usize, u64); 6]>,
    /// How many systems the memo has counted.
    counted: usize,
    seen: FxHashSet<Entity>,
}

struct Reached {
    system: Entity,
    /// Those into it from the layer before.
    hops: Range<u32>,
}

/// A link, its far end, and the system that it is in.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub link: Entity,
    pub end: Entity,
    pub from: usize,
}

impl Network {
    fn new(origin: Entity) -> Box<Self> {
        Box::new(Self {
            reached: smallvec![Reached { system: origin, hops: 0..0 }],
            hops: SmallVec::new(),
            layers: smallvec![(1, 0)],
            counted: 0,
            seen: FxHashSet::from_iter([origin]),
        })
    }

    pub fn take_growth(&mut self) -> usize {
        self.reached.len() - std::mem::replace(&mut self.counted, self.reached.len())
    }

    pub fn origin(&self) -> Entity {
        self.system(0)
    }

    #[inline]
    pub fn system(&self, index: usize) -> Entity {
        self.reached[index].system
    }

    /// Every system found so far, the origin first.
    pub fn systems(&self) -> Vec<Entity> {
        self.reached.iter().map(|reached| reached.system).collect()
    }

    #[inline]
    pub fn hops_into(&self, index: usize) -> &[Hop] {
        let hops = &self.reached[index].hops;
        &self.hops[hops.start as usize..hops.end as usize]
    }

    fn explore(&mut self, host: &Host, mut sieve: Sieve) -> Result<()> {
        let (before, rest) = (host.meter.work(), sieve.rest());
        let mut found = Vec::new();
        for from in self.layers.iter().nth_back(1).map_or(0, |(end, _)| *end)..self.reached.len() {
            for &link in sieve.members(self.system(from))? {
                if let Some(end) = host.far_end(link)
                    && let Some(beyond) = host.world.system_of(end)
                    && !self.seen.contains(&beyond)
                    && rejection(rest, host, link)?.is_none()
                {
                    found.push((beyond, Hop { link, end, from }));
                }
            }
        }
        found.sort_unstable_by_key(|(beyond, hop)| (*beyond, hop.link));
        for hops in found.chunk_by(|one, other| one.0 == other.0) {
            let (system, first) = (hops[0].0, self.hops.len() as u32);
            self.hops.extend(hops.iter().map(|(_, hop)| *hop));
            self.reached.push(Reached { system, hops: first..self.hops.len() as u32 });
            self.seen.insert(system);
        }
        self.layers.push((self.reached.len(), host.meter.work().saturating_sub(before)));
        Ok(())
    }
}

/// The links that a traveller may cross, as the memo knows them now.
#[derive(Clone, Copy)]
pub(super) struct Links<'a> {
    collection: &'a Collection,
    sieves: SieveIds,
    /// Routes are remembered only over links that have no filter left to try.
    pub id: Option<LinksId>,
}

impl<'a> Links<'a> {
    #[inline]
    pub fn new(host: &Host, collection: &'a Collection) -> Self {
        let sieves = host.sieves_of(collection, Reach::Network);
        let whole = sieves.ids().last().filter(|_| sieves.applied() == collection.filters.len());
        Self { collection, sieves, id: whole.map(|id| host.memo.borrow().links_id(*id)) }
    }

    /// Lends out the network from a system, to be walked one layer after another.
    #[inline]
    pub fn explore<T>(
        self,
        host: &'a Host,
        origin: Entity,
        work: impl FnOnce(&mut Explorer) -> T,
    ) -> T {
        let known =
            self.id.and_then(|id| host.memo.borrow_mut()[id.0].networks.get_mut(&origin)?.take());
        let network = known.unwrap_or_else(|| Network::new(origin));
        let mut explorer = Explorer { host, links: self, network, depth: 0 };
        let result = work(&mut explorer);
        if let Some(id) = self.id {
            host.memo.borrow_mut().put_network(id, explorer.network);
        }
        result
    }
}

pub(super) struct Explorer<'a> {
    host: &'a Host,
    links: Links<'a>,
    pub network: Box<Network>,
    depth: usize,
}

impl Explorer<'_> {
    /// The systems that take one more transit than the last did, unless there are none.
    #[inline]
    pub fn next_layer(&mut self) -> Result<Option<Range<usize>>> {
        let Self { host, links, network, depth } = self;
        *depth += 1;
        match network.layers.get(*depth) {
            Some((_, cost)) => host.meter.charge(*cost)?,
            None => network.explore(host, Sieve::new(host, links.collection, links.sieves))?,
        }
        Ok(Some(network.layers[*depth - 1].0..network.layers[*depth].0)
            .filter(|layer| !layer.is_empty()))
    }

    /// Explores until it comes to a system.
    pub fn find(&mut self, system: Entity) -> Result<Option<usize>> {
        while let Some(layer) = self.next_layer()? {
            let reached = &self.network.reached[layer.clone()];
            if let Ok(index) = reached.binary_search_by_key(&system, |reached| reached.system) {
                return Ok(Some(layer.start + index));
            }
        }
        Ok(None)
    }
}
