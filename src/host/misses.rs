//! What searches that found nothing came across, so that the next need not walk the whole network.

use rustc_hash::FxHashMap;

use super::memo::LinksId;
use crate::pack::Entity;

/// A walk's number, from 1. None is used twice, since later sieves know the first one's by them.
pub(super) type Walk = u32;

#[derive(Default)]
pub(super) struct Misses {
    /// For a collection of links, and by the slot of a system to start from, its walk or 0.
    origins: Vec<(LinksId, Vec<Walk>)>,
    last_walk: Walk,
    /// A sieve after the first has just these, for the first one's walks.
    found: FxHashMap<Walk, Miss>,
    /// The systems whose members may have changed, in the order that they did.
    stale: Vec<Entity>,
    entries: usize,
}

pub(super) struct Miss {
    /// In id order, the only systems within the walk's reach that have members.
    pub systems: Vec<Entity>,
    /// The work that the walk took, and that has gone on its stale systems since.
    pub cost: u64,
    /// How many of the stale systems it has been told of.
    told: usize,
}

impl Miss {
    pub fn set(&mut self, system: Entity, has_members: bool) {
        match self.systems.binary_search(&system) {
            Ok(index) if !has_members => drop(self.systems.remove(index)),
            Err(index) if has_members => self.systems.insert(index, system),
            _ => {}
        }
    }
}

impl Misses {
    pub fn entries(&self) -> usize {
        self.entries + self.stale.len()
    }

    pub fn stale(&self) -> usize {
        self.stale.len()
    }

    pub fn note_stale(&mut self, systems: &[Entity]) {
        self.stale.extend_from_slice(systems);
    }

    pub fn clear(&mut self) {
        *self = Self { last_walk: self.last_walk, ..Self::default() };
    }

    /// A walk that covered all that can be reached from a system.
    #[inline]
    pub fn from(&self, links: LinksId, origin: Entity) -> Option<Walk> {
        let (_, walks) = self.origins.iter().find(|(known, _)| *known == links)?;
        walks.get(origin.slot()).copied().filter(|walk| *walk != 0)
    }

    /// What a walk found, and the systems that have gone stale since.
    #[inline]
    pub fn get(&self, walk: Walk) -> Option<(&Miss, &[Entity])> {
        self.found.get(&walk).map(|miss| (miss, &self.stale[miss.told..]))
    }

    /// Lends out a miss to be told of those systems.
    pub fn mend(&mut self, walk: Walk, tell: impl FnOnce(&mut Miss)) {
        if let Some(miss) = self.found.get_mut(&walk) {
            miss.told = self.stale.len();
            tell(miss);
        }
    }

    pub fn set(&mut self, walk: Walk, mut systems: Vec<Entity>, cost: u64) {
        systems.sort_unstable();
        self.entries += 1 + systems.len();
        self.found.insert(walk, Miss { systems, cost, told: self.stale.len() });
    }

    pub fn add(&mut self, links: LinksId, reached: &[Entity], systems: Vec<Entity>, cost: u64) {
        self.last_walk = self.last_walk.wrapping_add(1);
        self.set(self.last_walk, systems, cost);
        self.entries += reached.len();
        self.origins.retain(|(known, _)| known.0 != links.0 || *known == links);
        let known =
            self.origins.iter().position(|(known, _)| *known == links).unwrap_or_else(|| {
                self.origins.push((links, Vec::new()));
                self.origins.len() - 1
            });
        let walks = &mut self.origins[known].1;
        for system in reached {
            walks.resize(walks.len().max(system.slot() + 1), 0);
            walks[system.slot()] = self.last_walk;
        }
    }
}
