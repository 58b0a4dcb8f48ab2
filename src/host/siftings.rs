//! What the memo knows of the members that pass some filters: who they are in each system, and where.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{
    Func, Host,
    by_system::BySystem,
    crowd::{Crowd, Index},
    misses::Misses,
    route::Chart,
};
use crate::{
    pack::{Entity, KindId},
    world::{Point, World, fetch_start},
};

/// The steps that tracing may take for any sieve, however few systems it knows.
const PATIENCE: usize = 16;

/// It is worth fetching what may be read of so many members, though few of them will be tested.
const FETCHED: Range<usize> = 3..65;

/// The distances to so few are quicker to work out than to look up.
const CROWD: usize = 256;

#[derive(Default)]
pub(super) struct Siftings {
    systems: BySystem<Sifted>,
    /// Those of one system after another, each in id order.
    members: Vec<Entity>,
    /// The [`Spots`] of one system after another.
    numbers: Vec<f64>,
    /// The version of the geometry and the time that those are of, and how often that has changed.
    placed: ((u64, u64), u32),
    /// For each system with many members, by where its numbers begin.
    crowds: FxHashMap<u32, Crowd<usize>>,
    pub misses: Misses,
    /// The system whose members were last fetched.
    fetched: Option<Entity>,
    /// The most entries that the memo has counted. Emptying keeps the memory, and so the count.
    counted: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Sifted {
    first: u32,
    pub count: u32,
    /// The work that finding them took, which each search that uses them is charged.
    pub cost: u64,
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
    #[inline(always)]
    pub fn get(&self, system: Entity) -> Option<Sifted> {
        self.systems.get(system).copied()
    }

    #[inline]
    pub fn members(&self, sifted: Sifted) -> &[Entity] {
        &self.members[sifted.range()]
    }

    #[inline]
    pub fn add(&mut self, system: Entity, members: &[Entity], cost: u64) -> Sifted {
        let (first, count) = (self.members.len() as u32, members.len() as u32);
        let sifted = Sifted { first, count, cost, numbers: (0, 0) };
        self.members.extend_from_slice(members);
        self.systems.insert(system, sifted);
        sifted
    }

    /// Fetches what a search is about to read, unless the last one looked in the same system.
    #[inline]
    pub fn fetch(&mut self, host: &Host, system: Entity, sifted: Sifted, test: Option<&Func>) {
        let count = sifted.count as usize;
        if FETCHED.contains(&count) && self.fetched.replace(system) != Some(system) {
            let (members, (placing, first)) = (self.members(sifted), sifted.numbers);
            let numbers = self.numbers.get(first as usize..first as usize + 3 * count);
            fetch_start(numbers.filter(|_| placing == self.placed.1).unwrap_or_default());
            host.world.fetch_slots(members);
            test.into_iter().for_each(|test| test.fetch(host, members));
        }
    }

    /// Some members of a kind with their positions now.
    pub fn spots(
        &mut self,
        host: &Host,
        kind: Option<KindId>,
        system: Entity,
        sifted: Sifted,
    ) -> Spots<'_> {
        let (members, count) = (&self.members[sifted.range()], sifted.count as usize);
        if kind.is_some_and(|kind| host.world.schema[kind].site.is_none()) {
            return Spots { members, numbers: &[], index: None };
        }
        let (placing, mut first) = sifted.numbers;
        if placing != self.placed.1 {
            first = self.numbers.len() as u32;
            self.numbers.resize(first as usize + 3 * count, 0.0);
            let (chart, numbers) = (Chart::new(host, system), &mut self.numbers[first as usize..]);
            for (index, member) in members.iter().enumerate() {
                let point = host.point_of(*member).unwrap_or(Point { x: f64::NAN, y: f64::NAN });
                (numbers[index], numbers[count + index]) = (point.x, point.y);
            }
            let (xs, rest) = numbers.split_at_mut(count);
            let (ys, distances) = rest.split_at_mut(count);
            chart.distances_to_short_cuts(xs, ys, distances);
            self.systems.insert(system, Sifted { numbers: (self.placed.1, first), ..sifted });
        }
        let numbers = &self.numbers[first as usize..][..3 * count];
        let is_crowd = count > CROWD && numbers[2 * count] == f64::INFINITY;
        let index = is_crowd.then(|| {
            let points =
                (0..count).map(|at| (Point { x: numbers[at], y: numbers[count + at] }, at));
            self.crowds.entry(first).or_default().index(points)
        });
        Spots { members, numbers, index: index.flatten() }
    }

    /// Forgets positions that are out of date.
    pub fn check_placing(&mut self, world: &World, kind: Option<KindId>) {
        let geometry = (kind.map_or(0, |kind| world.geometry_version(kind)), world.time.to_bits());
        if self.placed.1 == 0 || self.placed.0 != geometry {
            self.placed = (geometry, self.placed.1.wrapping_add(1).max(1));
            self.numbers.clear();
            self.crowds.clear();
        }
    }

    pub fn clear(&mut self) {
        if self.systems.len() > 0 || self.misses.entries() > 0 {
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
        systems.iter().for_each(|system| _ = self.systems.remove(*system));
        self.misses.note_stale(systems);
    }

    #[inline]
    pub fn take_growth(&mut self) -> usize {
        let entries = self.systems.size() + self.members.len() + self.misses.entries();
        let grown = entries.saturating_sub(self.counted);
        self.counted += grown;
        grown
    }
}
