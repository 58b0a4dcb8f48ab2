//! A collection as one search sees it, with whatever the memo knows of its members.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    Collection, Func, Host,
    crowd::{Crowd, Index},
    memo::{LinksId, SieveIds},
    misses::{Misses, Walk},
    route::Chart,
};
use crate::{
    pack::{Entity, Result},
    world::Point,
};

/// The steps that tracing may take for any sieve, however few systems it knows.
const PATIENCE: usize = 16;

/// The distances to so few are quicker to work out than to look up.
const CROWD: usize = 256;

/// The members that pass some filters, in each system that has been asked about.
#[derive(Default)]
pub(super) struct Siftings {
    systems: FxHashMap<Entity, Sifted>,
    /// Those of one system after another, each in id order.
    members: Vec<Entity>,
    /// The [`Spots`] of one system after another.
    numbers: Vec<f64>,
    /// The version of the geometry and the time that those are of, and how often that has changed.
    placed: ((u64, u64), u32),
    /// For each system with many members, by where its numbers begin.
    crowds: FxHashMap<u32, Crowd<usize>>,
    misses: Misses,
    /// The most entries that the memo has counted. Emptying keeps the memory, and so the count.
    counted: usize,
}

#[derive(Clone, Copy)]
struct Sifted {
    first: u32,
    count: u32,
    /// The work that finding them took, which each search that uses them is charged.
    cost: u64,
    /// Which placing their numbers are of, and where those begin.
    numbers: (u32, u32),
}

/// Members in id order and where they are, as columns so that distances are worked out several at a time.
pub(super) struct Spots<'a> {
    pub members: &'a [Entity],
    /// Every x, then every y, then every distance from the nearest short cut; NaN for a member that
    /// has no position. Empty if they are of a kind that has none.
    pub numbers: &'a [f64],
    /// If they are many and keep still, and there are no short cuts: each one's place among them.
    pub index: Option<&'a Index<usize>>,
}

impl Sifted {
    fn range(self) -> Range<usize> {
        if self.count == 0 { 0..0 } else { self.first as usize..(self.first + self.count) as usize }
    }
}

impl Siftings {
    pub fn clear(&mut self) {
        if !self.systems.is_empty() || self.misses.entries() > 0 {
            self.systems.clear();
            self.members.clear();
            self.numbers.clear();
            self.crowds.clear();
            self.misses.clear();
        }
    }

    /// How many steps it is worth taking to trace some writes, rather than starting afresh.
    pub fn patience(&self) -> usize {
        let most = PATIENCE + self.systems.len() / 2;
        // Stale systems leave their members behind, and add to the cost of each miss.
        if self.misses.stale() < 4 * most { most } else { 0 }
    }

    pub fn forget(&mut self, systems: &[Entity]) {
        systems.iter().for_each(|system| _ = self.systems.remove(system));
        self.misses.note_stale(systems);
    }

    #[inline]
    pub fn take_growth(&mut self) -> usize {
        let entries = self.systems.len() + self.members.len() + self.misses.entries();
        let grown = entries.saturating_sub(self.counted);
        self.counted += grown;
        grown
    }
}

/// The members that have passed a collection's first filters, remembered by system. The rest of
/// its filters are tried only on those that matter.
pub(super) struct Sieve<'a> {
    host: &'a Host,
    collection: &'a Collection,
    ids: [u32; 4],
    /// What is known after one filter, after two, and so on; or just after none.
    layers: [Option<Box<Siftings>>; 4],
    /// How many of those are out of the memo. With none, the first is this search's own.
    taken: usize,
    applied: usize,
    /// Whether the members have positions, once the last layer's have been checked to be current.
    is_placed: Option<bool>,
}

impl<'a> Sieve<'a> {
    #[inline(always)]
    pub fn new(host: &'a Host, collection: &'a Collection, known: SieveIds) -> Self {
        let (mut layers, mut taken) = ([const { None }; 4], 0);
        let mut memo = host.memo.borrow_mut();
        for (layer, &id) in layers.iter_mut().zip(known.ids()) {
            let Some(siftings) = memo[id].siftings.take() else { break };
            (*layer, taken) = (Some(siftings), taken + 1);
        }
        let applied = known.applied().min(taken);
        Self { host, collection, ids: known.ids, layers, taken, applied, is_placed: None }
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
        match self.layer(layer).systems.get(&system) {
            Some(&sifted) => self.host.meter.charge(sifted.cost).map(|()| sifted),
            None => self.sift(layer, system),
        }
    }

    fn sift(&mut self, layer: usize, system: Entity) -> Result<Sifted> {
        let (host, collection) = (self.host, self.collection);
        let mut before = host.meter.work();
        let mut members = SmallVec::<[Entity; 64]>::new();
        // Most systems of a wide search have no members, and only the layer that finds that out notes it.
        let mut earlier = 0..0;
        for layer in 0..layer {
            let work = host.meter.work();
            let sifted = self.sifted(layer, system)?;
            if sifted.count == 0 {
                return Ok(sifted);
            }
            (earlier, before) = (sifted.range(), work);
        }
        match layer.checked_sub(1) {
            None => match collection.shortlist(host, Some(&system))? {
                (list, None) => members.extend_from_slice(list),
                (list, Some(check)) => members.extend(list.iter().copied().filter(check)),
            },
            Some(layer) => members.extend_from_slice(&self.layer(layer).members[earlier]),
        }
        if self.applied > 0 && !members.is_empty() {
            // Rhai would not have tested them all, so an error here may be none at all.
            let kept = collection.filters[layer].retain(host, &mut members);
            members.truncate(kept.inspect_err(|_| host.meter.doubt())?);
        }
        if !members.is_sorted() {
            members.sort_unstable();
        }
        let siftings = self.layer(layer);
        let sifted = Sifted {
            first: siftings.members.len() as u32,
            count: members.len() as u32,
            cost: host.meter.work().saturating_sub(before),
            numbers: (0, 0),
        };
        siftings.members.extend_from_slice(&members);
        siftings.systems.insert(system, sifted);
        Ok(sifted)
    }

    #[inline]
    pub fn members(&mut self, system: Entity) -> Result<&[Entity]> {
        let last = self.last();
        let range = self.sifted(last, system)?.range();
        Ok(&self.layer(last).members[range])
    }

    /// The members in a system, with their positions now.
    #[inline(always)]
    pub fn spots(&mut self, system: Entity) -> Result<Option<Spots<'_>>> {
        let sifted = self.sifted(self.last(), system)?;
        Ok((sifted.count > 0).then(|| self.place(system, sifted)))
    }

    fn place(&mut self, system: Entity, sifted: Sifted) -> Spots<'_> {
        let is_placed = self.is_placed.unwrap_or_else(|| self.check_placing());
        let (host, siftings) = (self.host, self.layer(self.last()));
        let (members, count) = (&siftings.members[sifted.range()], sifted.count as usize);
        if !is_placed {
            return Spots { members, numbers: &[], index: None };
        }
        let (placing, mut first) = sifted.numbers;
        if placing != siftings.placed.1 {
            first = siftings.numbers.len() as u32;
            siftings.numbers.resize(first as usize + 3 * count, 0.0);
            let (chart, numbers) =
                (Chart::new(host, system), &mut siftings.numbers[first as usize..]);
            for (index, member) in members.iter().enumerate() {
                let point = host.point_of(*member).unwrap_or(Point { x: f64::NAN, y: f64::NAN });
                (numbers[index], numbers[count + index]) = (point.x, point.y);
            }
            let (xs, rest) = numbers.split_at_mut(count);
            let (ys, distances) = rest.split_at_mut(count);
            chart.distances_to_short_cuts(xs, ys, distances);
            siftings
                .systems
                .insert(system, Sifted { numbers: (siftings.placed.1, first), ..sifted });
        }
        let numbers = &siftings.numbers[first as usize..][..3 * count];
        let is_crowd = count > CROWD && numbers[2 * count] == f64::INFINITY;
        let index = is_crowd.then(|| {
            let points =
                (0..count).map(|at| (Point { x: numbers[at], y: numbers[count + at] }, at));
            siftings.crowds.entry(first).or_default().index(points)
        });
        Spots { members, numbers, index: index.flatten() }
    }

    /// Forgets positions that are out of date, and says whether the members can have any.
    fn check_placing(&mut self) -> bool {
        let world = &self.host.world;
        let kind = self.collection.member_kind(&world.schema);
        let geometry = (kind.map_or(0, |kind| world.geometry_version(kind)), world.time.to_bits());
        let siftings = self.layer(self.last());
        if siftings.placed.1 == 0 || siftings.placed.0 != geometry {
            siftings.placed = (geometry, siftings.placed.1.wrapping_add(1).max(1));
            siftings.numbers.clear();
            siftings.crowds.clear();
        }
        *self.is_placed.insert(kind.is_none_or(|kind| world.schema[kind].site.is_some()))
    }

    /// If a search has walked every link from here in vain: that walk, and how many systems within
    /// its reach have members now. It charges what the walk cost.
    #[inline]
    pub fn missed(&mut self, links: LinksId, origin: Entity) -> Result<Option<(Walk, usize)>> {
        let Some(walk) = self.walk_from(links, origin) else { return Ok(None) };
        let last = self.last();
        if !matches!(self.layer(last).misses.get(walk), Some((_, []))) {
            self.catch_up(last, links, walk)?;
        }
        let meter = &self.host.meter;
        let Some((miss, _)) = self.layer(last).misses.get(walk) else { return Ok(None) };
        meter.charge(miss.cost).map(|()| Some((walk, miss.systems.len())))
    }

    /// One of those systems.
    pub fn missed_system(&mut self, walk: Walk, index: usize) -> Option<Entity> {
        self.layer(self.last()).misses.get(walk)?.0.systems.get(index).copied()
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
    pub fn keep_miss(&mut self, links: LinksId, reached: &[Entity], cost: u64) -> Result<()> {
        if self.taken > 0 {
            let systems = self.with_members(0, reached)?;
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
    }
}
