//! A collection as one search sees it, with whatever the memo knows of its members.

use std::mem::ManuallyDrop;

use smallvec::SmallVec;

use super::{
    Collection, Func, Host,
    memo::{LinksId, SieveIds},
    misses::Walk,
    siftings::{Sifted, Siftings, Spots},
};
use crate::pack::{Entity, Result};

/// In how many systems a filter is tried, to see whether it passes many.
const TRIED: usize = 8;

/// The members that have passed a collection's first filters, remembered by system. The rest of
/// its filters are tried only on those that matter.
pub(super) struct Sieve<'a> {
    host: &'a Host,
    collection: &'a Collection,
    ids: [u32; 4],
    /// What is known after one filter, after two, and so on; or just after none. Dropping the
    /// sieve empties them, with no call for each.
    layers: ManuallyDrop<[Option<Box<Siftings>>; 4]>,
    /// How many of those are out of the memo. With none, the first is this search's own.
    taken: usize,
    applied: usize,
    /// Whether the last layer's positions have been checked to be current.
    is_checked: bool,
}

impl<'a> Sieve<'a> {
    #[inline(always)]
    pub fn new(host: &'a Host, collection: &'a Collection, known: SieveIds) -> Self {
        let (mut layers, mut taken) = (ManuallyDrop::new([const { None }; 4]), 0);
        let mut memo = host.memo.borrow_mut();
        for (layer, &id) in layers.iter_mut().zip(known.ids()) {
            let Some(siftings) = memo[id].siftings.take() else { break };
            (*layer, taken) = (Some(siftings), taken + 1);
        }
        let applied = known.applied().min(taken);
        Self { host, collection, ids: known.ids, layers, taken, applied, is_checked: false }
    }

    /// The filters that have yet to be tried.
    #[inline]
    pub fn rest(&self) -> &'a [Func] {
        &self.collection.filters[self.applied..]
    }

    fn last(&self) -> usize {
        self.taken.saturating_sub(1)
    }

    #[inline(always)]
    fn layer(&mut self, layer: usize) -> &mut Siftings {
        self.layers[layer % 4].get_or_insert_default()
    }

    #[inline(always)]
    fn sifted(&mut self, layer: usize, system: Entity) -> Result<Sifted> {
        match self.layer(layer).get(system) {
            Some(sifted) => self.host.meter.charge(sifted.cost).map(|()| sifted),
            None => self.sift(layer, system),
        }
    }

    fn sift(&mut self, layer: usize, system: Entity) -> Result<Sifted> {
        let (host, collection) = (self.host, self.collection);
        let mut before = host.meter.work();
        let mut members = SmallVec::<[Entity; 64]>::new();
        // Only the layer that finds a system to have no members notes it.
        let mut earlier = None;
        for layer in 0..layer {
            let work = host.meter.work();
            let sifted = self.sifted(layer, system)?;
            if sifted.count == 0 {
                return Ok(sifted);
            }
            (earlier, before) = (Some((layer, sifted)), work);
        }
        match earlier {
            None => match collection.shortlist(host, Some(&system))? {
                (list, None) => members.extend_from_slice(list),
                (list, Some(check)) => members.extend(list.iter().copied().filter(check)),
            },
            Some((layer, sifted)) => members.extend_from_slice(self.layer(layer).members(sifted)),
        }
        if self.applied > 0 && !members.is_empty() {
            // Rhai would not have tested them all, so an error here may be none at all.
            let kept = collection.filters[layer].retain(host, &mut members);
            members.truncate(kept.inspect_err(|_| host.meter.doubt())?);
        }
        if !members.is_sorted() {
            members.sort_unstable();
        }
        Ok(self.layer(layer).add(system, &members, host.meter.work().saturating_sub(before)))
    }

    #[inline]
    pub fn members(&mut self, system: Entity) -> Result<&[Entity]> {
        let last = self.last();
        let sifted = self.sifted(last, system)?;
        Ok(self.layer(last).members(sifted))
    }

    /// The members in a system, with their positions now.
    #[inline(always)]
    pub fn spots(&mut self, system: Entity) -> Result<Option<Spots<'_>>> {
        // Most systems of a wide search have no members, and the first filter knows it.
        if let Some(Sifted { count: 0, cost, .. }) = self.layer(0).get(system) {
            return self.host.meter.charge(cost).map(|()| None);
        }
        let sifted = self.sifted(self.last(), system)?;
        Ok((sifted.count > 0).then(|| self.place(system, sifted)))
    }

    fn place(&mut self, system: Entity, sifted: Sifted) -> Spots<'_> {
        let (host, is_checked) = (self.host, std::mem::replace(&mut self.is_checked, true));
        let kind = self.collection.member_kind(&host.world.schema);
        let test = self.rest().first();
        let siftings = self.layer(self.last());
        if !is_checked {
            siftings.check_placing(&host.world, kind);
        }
        siftings.fetch(host, system, sifted, test);
        siftings.spots(host, kind, system, sifted)
    }

    /// If a search has walked every link from here in vain: that walk, brought up to date with
    /// the systems within its reach that have members now. It charges what the walk cost.
    #[inline]
    pub fn missed(&mut self, links: LinksId, origin: Entity) -> Result<Option<Walk>> {
        let Some(walk) = self.walk_from(links, origin) else { return Ok(None) };
        let last = self.last();
        match self.layer(last).misses.get(walk).map(|(_, stale)| stale.len()) {
            Some(0) => {}
            None if self.is_common(links, walk, origin)? => return Ok(None),
            _ => self.catch_up(last, links, walk)?,
        }
        let meter = &self.host.meter;
        let Some((miss, _)) = self.layer(last).misses.get(walk) else { return Ok(None) };
        meter.charge(miss.cost).map(|()| Some(walk))
    }

    /// Those systems, in id order.
    #[inline]
    pub fn missed_systems(&mut self, walk: Walk) -> &[Entity] {
        self.layer(self.last()).misses.get(walk).map_or(&[], |(miss, _)| &miss.systems)
    }

    /// Whether the last filter soon passes someone. A search will then end long before that filter
    /// could be tried in every system.
    fn is_common(&mut self, links: LinksId, walk: Walk, origin: Entity) -> Result<bool> {
        let last = self.last();
        let Some(earlier) = last.checked_sub(1).filter(|_| self.rest().is_empty()) else {
            return Ok(false);
        };
        self.catch_up(earlier, links, walk)?;
        let wide = self.layer(earlier).misses.get(walk).map_or(&[][..], |(miss, _)| &miss.systems);
        let Some(&tried) = wide.first_chunk::<TRIED>() else { return Ok(false) };
        let found = self.with_members(last, &tried)?;
        Ok(found.iter().any(|system| *system != origin))
    }

    #[inline]
    fn walk_from(&self, links: LinksId, system: Entity) -> Option<Walk> {
        self.layers[0].as_ref()?.misses.from(links, system)
    }

    /// Brings what a layer knows of a walk up to date.
    fn catch_up(&mut self, layer: usize, links: LinksId, walk: Walk) -> Result<()> {
        let stale = self.layer(layer).misses.get(walk).map(|(_, stale)| stale.to_vec());
        let Some(mut stale) = stale else {
            let Some(earlier) = layer.checked_sub(1) else { return Ok(()) };
            self.catch_up(earlier, links, walk)?;
            let Some((wide, _)) = self.layer(earlier).misses.get(walk) else { return Ok(()) };
            let (wide, cost, before) = (wide.systems.clone(), wide.cost, self.host.meter.work());
            let narrow = self.with_members(layer, &wide)?;
            let cost = cost + self.host.meter.work().saturating_sub(before);
            self.layer(layer).misses.set(walk, narrow, cost);
            return Ok(());
        };
        stale.retain(|system| self.walk_from(links, *system).is_some());
        let sifted = stale.iter().map(|system| self.sifted(layer, *system));
        let sifted = sifted.collect::<Result<Vec<_>>>()?;
        self.layer(layer).misses.mend(walk, |miss| {
            for (system, sifted) in stale.into_iter().zip(sifted) {
                miss.set(system, sifted.count > 0);
                miss.cost += sifted.cost;
            }
        });
        Ok(())
    }

    /// Notes that a search found nothing. Whatever can be reached from one of its systems, it reached.
    /// Its cost is the work since `before`, with that of any systems that it skipped.
    pub fn keep_miss(&mut self, links: LinksId, reached: &[Entity], before: u64) -> Result<()> {
        if self.taken > 0 {
            let systems = self.with_members(0, reached)?;
            let cost = self.host.meter.work().saturating_sub(before);
            self.layer(0).misses.add(links, reached, systems, cost);
        }
        Ok(())
    }

    fn with_members(&mut self, layer: usize, systems: &[Entity]) -> Result<Vec<Entity>> {
        let mut has_members =
            |system| Ok((self.sifted(layer, system)?.count > 0).then_some(system));
        systems.iter().filter_map(|system| has_members(*system).transpose()).collect()
    }
}

impl Drop for Sieve<'_> {
    #[inline]
    fn drop(&mut self) {
        let mut memo = self.host.memo.borrow_mut();
        for layer in 0..self.taken.min(4) {
            if let Some(siftings) = self.layers[layer].take() {
                memo.put_siftings(self.ids[layer], siftings);
            }
        }
        if self.taken == 0 {
            self.layers[0] = None;
        }
    }
}
