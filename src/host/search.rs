//! Finds the nearest member of a collection, in one system or through the route network.

use serde::Serialize;
use smallvec::SmallVec;

use super::{
    Collection, Host, Navigator, collection::rejection, memo::Spots, network::Explorer,
    route::Origin, sieve::Sieve,
};
use crate::{
    pack::{Entity, Result, Text},
    world::Point,
};

/// How one search went.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct SearchTrace {
    /// The kind that was sought.
    pub kind: Text,
    /// How many systems were looked in.
    pub systems: usize,
    /// How many candidates they held.
    pub candidates: usize,
    /// The place of each test, and how many candidates it removed.
    pub tests: Vec<(String, usize)>,
    /// The label of what was found.
    pub found: Option<Text>,
}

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
        // Four running minima, which the compiler keeps in vector registers.
        let lesser = |one: f64, other: f64| if other < one { other } else { one };
        let (fours, rest) = distances.as_chunks::<4>();
        let lanes = fours.iter().fold([limit; 4], |least, four| {
            std::array::from_fn(|lane| lesser(least[lane], four[lane]))
        });
        let least = lanes.iter().chain(rest).copied().fold(limit, lesser);
        let Some(index) = (least < limit)
            .then(|| distances.iter().position(|distance| *distance == least))
            .flatten()
        else {
            return Ok(None);
        };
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

/// One search, which may look in many systems.
pub(super) struct Search<'a> {
    host: &'a Host,
    sought: &'a Collection,
    sieve: Sieve<'a>,
    trace: Option<Box<SearchTrace>>,
}

impl<'a> Search<'a> {
    pub fn run(
        host: &'a Host,
        sought: &'a Collection,
        look: impl FnOnce(&mut Self) -> Result<Option<Entity>>,
    ) -> Result<Option<Entity>> {
        let trace = host.traces.borrow().is_some().then(|| {
            Box::new(SearchTrace {
                kind: sought
                    .member_kind(&host.world.schema)
                    .map_or("entity".into(), |kind| host.world.schema[kind].name.clone()),
                tests: sought
                    .filters
                    .iter()
                    .map(|test| (test.span().map(|span| span.to_string()).unwrap_or_default(), 0))
                    .collect(),
                ..SearchTrace::default()
            })
        });
        let mut search = Self { host, sought, sieve: Sieve::new(host, sought), trace };
        let found = look(&mut search)?;
        if let Some(trace) = search.trace {
            let trace = SearchTrace { found: found.map(|found| host.label(found)), ..*trace };
            host.traces.borrow_mut().iter_mut().for_each(|traces| traces.push(trace.clone()));
        }
        Ok(found)
    }

    /// Counts what each test removes. It is a pass of its own, so that tracing changes no result.
    #[inline]
    fn count(&mut self, system: Entity) -> Result<()> {
        if self.trace.is_some() { self.count_in(system) } else { Ok(()) }
    }

    #[cold]
    fn count_in(&mut self, system: Entity) -> Result<()> {
        let Some(trace) = &mut self.trace else { return Ok(()) };
        trace.systems += 1;
        for entity in self.sought.candidates(self.host, Some(&system))? {
            trace.candidates += 1;
            if let Ok(Some(test)) = rejection(&self.sought.filters, self.host, entity) {
                trace.tests[test].1 += 1;
            }
        }
        Ok(())
    }

    /// Tests cost more than distances, so candidates are tested nearest first, and none at or beyond `limit`.
    fn nearest(&self, spots: &Spots, origin: &Origin, limit: f64) -> Result<Option<(f64, Entity)>> {
        let (members, count) = (&spots.members, spots.members.len());
        let (mut few, mut many) = ([0.0; 64], Vec::new());
        let distances = few.get_mut(..count).unwrap_or_else(|| {
            many.resize(count, 0.0);
            &mut many
        });
        // What has no position is reached on entering its system: `max` turns its NaN into 0.
        if !spots.numbers.is_empty() {
            let [xs, ys, to_short_cuts] =
                [0, 1, 2].map(|column| &spots.numbers[column * count..][..count]);
            for (index, distance) in distances.iter_mut().enumerate() {
                *distance = origin
                    .distance_via(Point { x: xs[index], y: ys[index] }, to_short_cuts[index])
                    .max(0.0);
            }
        }
        let mut found = None;
        match self.sieve.rest(self.sought) {
            [] => found = first_passing(distances, limit, |_| Ok(true))?,
            [first, rest @ ..] => first.with_tester(self.host, &mut |test| {
                let passes = |index: usize| {
                    Ok(test(members[index])?
                        && rejection(rest, self.host, members[index])?.is_none())
                };
                first_passing(distances, limit, passes).map(|first| found = first)
            })?,
        }
        Ok(found.map(|(distance, index)| (distance, members[index])))
    }

    /// The nearest in the system where the navigator starts.
    pub fn here(&mut self, navigator: &Navigator, limit: f64) -> Result<Option<Entity>> {
        self.count(navigator.system)?;
        let Some(spots) = self.sieve.spots(self.sought, navigator.system)? else { return Ok(None) };
        Ok(self
            .nearest(&spots, &navigator.chart(navigator.system).origin(navigator.start()), limit)?
            .map(|(_, entity)| entity))
    }

    /// The nearest in any other: by fewest transits, then least travel, then lowest id.
    pub fn elsewhere(&mut self, navigator: &Navigator) -> Result<Option<Entity>> {
        let host = self.host;
        let mut explorer = navigator.explorer()?;
        if self.is_known_to_miss(&explorer, navigator.system)? {
            return Ok(None);
        }
        let before = host.meter.work();

        for depth in 1.. {
            if !explorer.reaches(depth)? {
                break;
            }
            let mut hits = SmallVec::<[_; 4]>::new();
            for &system in explorer.systems_at(depth) {
                self.count(system)?;
                let Some(spots) = self.sieve.spots(self.sought, system)? else { continue };
                let chart = navigator.chart(system);
                for &link in explorer.links_into(system) {
                    let arrival = chart.origin(host.position(host.far_end(link).unwrap_or(link)));
                    let Some((distance, entity)) = self.nearest(&spots, &arrival, f64::INFINITY)?
                    else {
                        break;
                    };
                    hits.push((link, distance, system, entity));
                }
            }
            if let [(.., only)] = hits[..] {
                return Ok(Some(only));
            }
            let travel = |(link, distance, system, entity)| {
                (navigator.distance_to_link(&explorer, link) + distance, system, entity)
            };
            if let Some((.., entity)) = hits
                .into_iter()
                .map(travel)
                .reduce(|best, next| if next < best { next } else { best })
            {
                return Ok(Some(entity));
            }
        }
        if let Some(links) = explorer.links_id() {
            self.sieve.keep_miss(
                self.sought,
                links,
                explorer.systems(),
                host.meter.work().saturating_sub(before),
            )?;
        }
        Ok(None)
    }

    /// After one search has walked the whole network in vain, the next looks only where that one
    /// saw members that might yet pass.
    fn is_known_to_miss(&self, explorer: &Explorer, origin: Entity) -> Result<bool> {
        let missed = explorer.links_id().map(|links| self.sieve.missed(self.sought, links, origin));
        let Some(systems) = missed.transpose()?.flatten() else { return Ok(false) };
        for &system in systems.iter().filter(|system| **system != origin) {
            for &member in self.sieve.members(self.sought, system)?.as_deref().unwrap_or_default() {
                // The system may be out of this traveller's reach, so an error here may be none at all.
                if rejection(self.sieve.rest(self.sought), self.host, member)
                    .inspect_err(|_| self.host.meter.doubt())?
                    .is_none()
                {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
