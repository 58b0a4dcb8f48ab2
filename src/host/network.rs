//! The systems that can be reached from one, by number of transits. It is explored only as far
//! as it is asked, and remembered for the next traveller with the same links to choose from.

use std::{ops::Range, sync::Arc};

use rustc_hash::FxHashMap;

use super::{Collection, Host, collection::rejection, memo::LinksId, sieve::Sieve};
use crate::pack::{Entity, Result};

pub(super) struct Network {
    /// Layer after layer, each in id order.
    systems: Vec<Entity>,
    /// Where each layer ends, and the work that exploring up to it took.
    layers: Vec<(usize, u64)>,
    /// For each system, its layer and the links into it from the layer before.
    reached: FxHashMap<Entity, (u32, Range<u32>)>,
    links: Vec<Entity>,
    /// How many systems the memo has counted.
    counted: usize,
}

impl Network {
    pub fn take_growth(&mut self) -> usize {
        self.systems.len() - std::mem::replace(&mut self.counted, self.systems.len())
    }

    fn layer(&self, depth: usize) -> Range<usize> {
        depth.checked_sub(1).map_or(0, |before| self.layers[before].0)..self.layers[depth].0
    }
}

/// A network, out of the memo for as long as one search or route needs it.
pub(super) struct Explorer<'a> {
    host: &'a Host,
    origin: Entity,
    links: Arc<Collection>,
    sieve: Sieve<'a>,
    network: Option<Box<Network>>,
    /// How many layers this use has been charged for.
    paid: usize,
}

impl<'a> Explorer<'a> {
    pub fn new(host: &'a Host, origin: Entity, links: Arc<Collection>) -> Self {
        let sieve = Sieve::new(host, &links);
        Self { host, origin, links, sieve, network: None, paid: 0 }
    }

    pub fn links_id(&self) -> Option<LinksId> {
        self.sieve.identity(&self.links)
    }

    /// Explores up to a number of transits, and says whether any system takes that many.
    pub fn reaches(&mut self, depth: usize) -> Result<bool> {
        let mut network = self
            .network
            .take()
            .or_else(|| self.sieve.take_network(&self.links, self.origin))
            .unwrap_or_else(|| {
                let reached = FxHashMap::from_iter([(self.origin, (0, 0..0))]);
                Box::new(Network {
                    systems: vec![self.origin],
                    layers: vec![(1, 0)],
                    reached,
                    links: Vec::new(),
                    counted: 0,
                })
            });
        while self.paid < depth {
            self.paid += 1;
            match network.layers.get(self.paid) {
                Some((_, cost)) => self.host.meter.charge(*cost)?,
                None => self.explore(&mut network)?,
            }
        }
        Ok(!self.network.insert(network).layer(depth).is_empty())
    }

    fn explore(&self, network: &mut Network) -> Result<()> {
        let host = self.host;
        let (before, depth) = (host.meter.work(), network.layers.len());
        let mut found = Vec::new();
        for &system in &network.systems[network.layer(depth - 1)] {
            for &link in self.sieve.members(&self.links, system)?.as_deref().unwrap_or_default() {
                let beyond = host.far_end(link).and_then(|end| host.world.system_of(end));
                if let Some(beyond) = beyond.filter(|beyond| !network.reached.contains_key(beyond))
                    && rejection(self.sieve.rest(&self.links), host, link)?.is_none()
                {
                    found.push((beyond, link));
                }
            }
        }
        found.sort_unstable();
        for entries in found.chunk_by(|one, other| one.0 == other.0) {
            let first = network.links.len() as u32;
            network.links.extend(entries.iter().map(|(_, link)| *link));
            network.reached.insert(entries[0].0, (depth as u32, first..network.links.len() as u32));
            network.systems.push(entries[0].0);
        }
        network.layers.push((network.systems.len(), host.meter.work().saturating_sub(before)));
        Ok(())
    }

    /// The systems of a layer that has been explored.
    pub fn systems_at(&self, depth: usize) -> &[Entity] {
        self.network.as_ref().map_or(&[], |network| &network.systems[network.layer(depth)])
    }

    /// Every system found so far, the origin first.
    pub fn systems(&self) -> &[Entity] {
        self.network.as_ref().map_or(&[], |network| &network.systems)
    }

    /// Explores until it comes to a system, and says whether it did.
    pub fn finds(&mut self, system: Entity) -> Result<bool> {
        for depth in 1.. {
            if !self.reaches(depth)? {
                break;
            }
            if let Some(&(found, _)) =
                self.network.as_ref().and_then(|network| network.reached.get(&system))
            {
                return self.reaches(found as usize);
            }
        }
        Ok(false)
    }

    pub fn links_into(&self, system: Entity) -> &[Entity] {
        let Some(network) = &self.network else { return &[] };
        network
            .reached
            .get(&system)
            .map_or(&[], |(_, links)| &network.links[links.start as usize..links.end as usize])
    }
}

impl Drop for Explorer<'_> {
    fn drop(&mut self) {
        if let Some(network) = self.network.take() {
            self.sieve.keep_network(&self.links, self.origin, network);
        }
    }
}
