//! What searches that found nothing came across, so that the next need not walk the whole network.

use rustc_hash::FxHashMap;

use super::memo::LinksId;
use crate::pack::Entity;

#[derive(Default)]
pub(super) struct Misses {
    /// The work that each walk took, by its number.
    costs: Vec<u64>,
    /// For a collection of links, and by the slot of a system to start from, the number of its walk, from 1.
    origins: Vec<(LinksId, Vec<u32>)>,
    /// For each walk, the only systems within its reach that have members. A sieve after the first
    /// has just these, for the first one's walks.
    systems: FxHashMap<u32, Vec<Entity>>,
    entries: usize,
}

impl Misses {
    pub fn entries(&self) -> usize {
        self.entries
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// The number and the cost of a walk that covered all that can be reached from a system.
    #[inline]
    pub fn from(&self, links: LinksId, origin: Entity) -> Option<(u32, u64)> {
        let (_, walks) = self.origins.iter().find(|(known, _)| *known == links)?;
        let walk = *walks.get(origin.slot())?;
        Some((walk, self.costs[walk.checked_sub(1)? as usize]))
    }

    pub fn systems(&self, walk: u32) -> Option<&[Entity]> {
        self.systems.get(&walk).map(Vec::as_slice)
    }

    pub fn set_systems(&mut self, walk: u32, systems: Vec<Entity>) {
        self.entries += 1 + systems.len();
        self.systems.insert(walk, systems);
    }

    pub fn add(&mut self, links: LinksId, reached: &[Entity], systems: Vec<Entity>, cost: u64) {
        self.costs.push(cost);
        let walk = self.costs.len() as u32;
        self.set_systems(walk, systems);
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
            walks[system.slot()] = walk;
        }
    }
}
