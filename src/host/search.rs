//! Finds the nearest member of a collection, in one system or through the route network.

use std::ops::Range;

use smallvec::SmallVec;

use super::{
    Collection, Func, Host, Navigator, Tester, collection::rejection, crowd::is_tame, memo::Reach,
    misses::Walk, network::Network, route::Origin, sieve::Sieve, siftings::Spots,
};
use crate::{
    pack::{Entity, Result},
    world::Point,
};

/// How many times the nearest candidate is picked out before the rest are sorted instead.
const PICKS: usize = 24;

/// The index of the first candidate to pass a test, in order of distance and then of index.
#[inline]
fn first_passing(
    distances: &mut [f64],
    limit: f64,
    mut passes: impl FnMut(usize) -> Result<bool>,
) -> Result<Option<(f64, usize)>> {
    for _ in 0..PICKS {
        // No distance is below zero, so their bits are in the same order, and compare faster.
        let (mut least, mut index) = (if limit > 0.0 { limit.to_bits() } else { 0 }, usize::MAX);
        for (next, distance) in distances.iter().enumerate() {
            let nearer = distance.to_bits() < least;
            least = std::hint::select_unpredictable(nearer, distance.to_bits(), least);
            index = std::hint::select_unpredictable(nearer, next, index);
        }
        let Some(&least) = distances.get(index) else { return Ok(None) };
        if passes(index)? {
            return Ok(Some((least, index)));
        }
        distances[index] = f64::INFINITY;
    }
    let mut rest: Vec<_> =
        distances.iter().copied().zip(0..).filter(|(distance, _)| *distance < limit).collect();
    rest.sort_by(|one, other| one.0.total_cmp(&other.0));
    for (distance, index) in rest {
        if passes(index)? {
            return Ok(Some((distance, index)));
        }
    }
    Ok(None)
}

impl Navigator<'_> {
    /// The nearest in the system where it starts.
    pub(super) fn nearest(&self, sought: &Collection, limit: f64) -> Result<Option<Entity>> {
        Search::new(self.host, sought, Reach::OneSystem).here(self, limit)
    }

    /// The nearest in any other: by fewest transits, then least travel, then lowest id.
    pub(super) fn nearest_elsewhere(&self, sought: &Collection) -> Result<Option<Entity>> {
        Search::new(self.host, sought, Reach::Network).elsewhere(self)
    }
}

struct Search<'a> {
    host: &'a Host,
    sieve: Sieve<'a>,
}

impl<'a> Search<'a> {
    #[inline(always)]
    fn new(host: &'a Host, sought: &'a Collection, reach: Reach) -> Self {
        Self { host, sieve: Sieve::new(host, sought, host.sieves_of(sought, reach)) }
    }

    #[inline]
    fn note(&self, system: Entity) {
        if let Some(searched) = &self.host.searched {
            searched.borrow_mut().push((self.host.meter.depth(), system));
        }
    }

    fn here(&mut self, navigator: &Navigator, limit: f64) -> Result<Option<Entity>> {
        self.note(navigator.system);
        let rest = self.sieve.rest();
        let Some(spots) = self.sieve.spots(navigator.system)? else { return Ok(None) };
        let origin = || navigator.chart(navigator.system).origin(navigator.start());
        Ok(nearest(self.host, &spots, rest, origin, limit)?.map(|(_, entity)| entity))
    }

    fn elsewhere(&mut self, navigator: &Navigator) -> Result<Option<Entity>> {
        let (host, origin) = (self.host, navigator.system);
        navigator.with_links(|links| {
            let walk = links.id.map_or(Ok(None), |links| self.sieve.missed(links, origin))?;
            if walk.map_or(Ok(false), |walk| self.is_known_to_miss(walk, origin))? {
                return Ok(None);
            }
            let before = host.meter.work();
            links.explore(host, origin, |explorer| {
                while let Some(layer) = explorer.next_layer()? {
                    if let found @ Some(_) =
                        self.among(navigator, &explorer.network, layer, walk)?
                    {
                        return Ok(found);
                    }
                }
                if let Some(links) = links.id {
                    self.sieve.keep_miss(links, &explorer.network.systems(), before)?;
                }
                Ok(None)
            })
        })
    }

    /// The nearest in some systems that all take as many transits. An earlier walk tells which of
    /// them have no members.
    #[inline]
    fn among(
        &mut self,
        navigator: &Navigator,
        network: &Network,
        layer: Range<usize>,
        walk: Option<Walk>,
    ) -> Result<Option<Entity>> {
        let (host, rest) = (self.host, self.sieve.rest());
        let mut hits = SmallVec::<[_; 4]>::new();
        for index in layer {
            let system = network.system(index);
            self.note(system);
            if walk
                .is_some_and(|walk| self.sieve.missed_systems(walk).binary_search(&system).is_err())
            {
                continue;
            }
            let Some(spots) = self.sieve.spots(system)? else { continue };
            for &hop in network.hops_into(index) {
                let arrival = || navigator.chart(system).origin(host.position(hop.end));
                let Some((distance, entity)) = nearest(host, &spots, rest, arrival, f64::INFINITY)?
                else {
                    break;
                };
                hits.push((hop, distance, system, entity));
            }
        }
        if hits.len() < 2 {
            return Ok(hits.first().map(|(.., only)| *only));
        }
        let travel = |&(hop, distance, system, entity)| {
            (navigator.distance_to_link(network, hop) + distance, system, entity)
        };
        let best =
            hits.iter().map(travel).reduce(|best, next| if next < best { next } else { best });
        Ok(best.map(|(.., entity)| entity))
    }

    /// After one search has walked the whole network in vain, the next looks only where that one
    /// saw members that might yet pass.
    #[inline]
    fn is_known_to_miss(&mut self, walk: Walk, origin: Entity) -> Result<bool> {
        let (host, rest) = (self.host, self.sieve.rest());
        for index in 0..self.sieve.missed_systems(walk).len() {
            let system = self.sieve.missed_systems(walk).get(index).copied();
            let Some(system) = system.filter(|system| *system != origin) else { continue };
            for &member in self.sieve.members(system)? {
                // The system may be out of this traveller's reach, so an error here may be none at all.
                if rejection(rest, host, member).inspect_err(|_| host.meter.doubt())?.is_none() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

/// Tests cost more than distances, so candidates are tested nearest first, and none at or beyond `limit`.
#[inline]
fn nearest(
    host: &Host,
    spots: &Spots,
    tests: &[Func],
    origin: impl FnOnce() -> Origin,
    limit: f64,
) -> Result<Option<(f64, Entity)>> {
    let (members, count) = (spots.members, spots.members.len());
    let origin = (!spots.numbers.is_empty()).then(origin);
    let index = spots.index.zip(origin.map(|origin| origin.point).filter(|from| is_tame(*from)));
    let mut distances: SmallVec<[f64; 64]> =
        smallvec::smallvec![0.0; if index.is_some() { 0 } else { count }];
    let distances = &mut distances[..];
    // What has no position is reached on entering its system, so its NaN becomes 0.
    if let (Some(origin), None) = (origin, index) {
        let [xs, ys, to_short_cuts] =
            [0, 1, 2].map(|column| &spots.numbers[column * count..][..count]);
        for (index, distance) in distances[..count].iter_mut().enumerate() {
            let travel =
                origin.distance_via(Point { x: xs[index], y: ys[index] }, to_short_cuts[index]);
            *distance = if travel > 0.0 { travel } else { 0.0 };
        }
    }
    let mut found = None;
    let mut search = |test: Tester| {
        let rest = tests.get(1..).unwrap_or_default();
        let passes = |at: usize| {
            // Whichever passes is likely to be the target of an order.
            if count > 2 {
                host.world.fetch_target(members[at]);
                host.world.fetch_position(members[at], &host.orbits);
            }
            Ok(test(members[at])? && rejection(rest, host, members[at])?.is_none())
        };
        found = match index {
            Some((index, from)) => index.first_passing(from, limit, passes)?,
            None => first_passing(distances, limit, passes)?,
        };
        Ok(())
    };
    match tests.first() {
        Some(first) => first.with_tester(host, &mut search)?,
        None => search(&mut |_| Ok(true))?,
    }
    Ok(found.map(|(distance, at)| (distance, members[at])))
}
