//! The systems that can be reached from one, by number of transits. It is explored only as far
//! as it is asked, and remembered for the next traveller with the same links to choose from.

use std::ops::Range;

use super::{
    Collection, Host,
    collection::rejection,
    memo::{LinksId, Reach, SieveIds},
    sieve::Sieve,
};
use crate::{
    pack::{Entity, Result},
    world::fetch_start,
};

pub(super) struct Network {
    /// Layer after layer, each in id order. Elsewhere a system is its index here.
    reached: Vec<Reached>,
    hops: Vec<Hop>,
    /// Where each layer ends, and the work that exploring it took.
    layers: Vec<(usize, u64)>,
    /// How many systems the memo has counted.
    counted: usize,
}

/// Which systems are in the network that is being explored. One after another uses the same memory.
#[derive(Default)]
pub(super) struct Seen {
    /// By slot, the latest turn in which each was seen.
    turns: Vec<u64>,
    turn: u64,
    /// The hops into the next layer.
    found: Vec<(Entity, Hop)>,
}

impl Seen {
    fn begin(mut self, network: &Network) -> Self {
        self.turn += 1;
        network.reached.iter().for_each(|reached| self.insert(reached.system));
        self
    }

    fn insert(&mut self, system: Entity) {
        self.turns.resize(self.turns.len().max(system.slot() + 1), 0);
        self.turns[system.slot()] = self.turn;
    }

    fn contains(&self, system: Entity) -> bool {
        self.turns.get(system.slot()) == Some(&self.turn)
    }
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
    fn new(origin: Entity) -> Self {
        let (reached, layers) = (vec![Reached { system: origin, hops: 0..0 }], vec![(1, 0)]);
        Self { reached, hops: Vec::new(), layers, counted: 0 }
    }

    pub fn take_growth(&mut self) -> usize {
        self.reached.len() - std::mem::replace(&mut self.counted, self.reached.len())
    }

    #[inline]
    fn fetch(&self) {
        fetch_start(&self.layers);
        fetch_start(&self.reached);
        fetch_start(&self.hops);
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

    fn explore(&mut self, host: &Host, mut sieve: Sieve, seen: &mut Seen) -> Result<()> {
        let (before, rest) = (host.meter.work(), sieve.rest());
        let mut found = std::mem::take(&mut seen.found);
        for from in self.layers.iter().nth_back(1).map_or(0, |(end, _)| *end)..self.reached.len() {
            for &link in sieve.members(self.system(from))? {
                if let Some(end) = host.far_end(link)
                    && let Some(beyond) = host.world.system_of(end)
                    && !seen.contains(beyond)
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
            seen.insert(system);
        }
        found.clear();
        seen.found = found;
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
        let known = self.id.and_then(|id| host.memo.borrow_mut()[id.0].networks.remove(origin));
        let network = known.unwrap_or_else(|| Network::new(origin));
        network.fetch();
        let mut explorer = Explorer { host, links: self, network, depth: 0, seen: None };
        let result = work(&mut explorer);
        if let Some(seen) = explorer.seen {
            host.memo.borrow_mut().seen = seen;
        }
        if let Some(id) = self.id {
            host.memo.borrow_mut().put_network(id, explorer.network);
        }
        result
    }
}

pub(super) struct Explorer<'a> {
    host: &'a Host,
    links: Links<'a>,
    pub network: Network,
    depth: usize,
    seen: Option<Seen>,
}

impl Explorer<'_> {
    /// The systems that take one more transit than the last did, unless there are none.
    #[inline]
    pub fn next_layer(&mut self) -> Result<Option<Range<usize>>> {
        let Self { host, links, network, depth, seen } = self;
        *depth += 1;
        match network.layers.get(*depth) {
            Some((_, cost)) => host.meter.charge(*cost)?,
            None => {
                let spare = || std::mem::take(&mut host.memo.borrow_mut().seen).begin(network);
                let seen = seen.get_or_insert_with(spare);
                network.explore(host, Sieve::new(host, links.collection, links.sieves), seen)?
            }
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
