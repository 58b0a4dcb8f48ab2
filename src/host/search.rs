//! Finds the nearest member of a collection, in one system or through the route network.

use serde::Serialize;
use smallvec::SmallVec;

use super::{
    Collection, Host, Navigator,
    collection::rejection,
    memo::{Miss, Sieve, Spot},
    network::Explorer,
    route::Origin,
};
use crate::pack::{Entity, Result, Text};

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
    fn count(&mut self, system: Entity) -> Result<()> {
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

    /// Tests cost more than distances, so only a candidate nearer than the best so far is tested.
    fn nearest(&self, spots: &[Spot], origin: &Origin) -> Result<Option<(f64, Entity)>> {
        let rest = self.sieve.rest(self.sought);
        let (mut least, mut best) = (f64::INFINITY, None);
        for spot in spots {
            let distance =
                spot.point.map_or(0.0, |point| origin.distance_via(point, spot.to_short_cut));
            if distance <= least
                && (distance < least || best.is_none_or(|best| spot.entity < best))
                && rejection(rest, self.host, spot.entity)?.is_none()
            {
                (least, best) = (distance, Some(spot.entity));
            }
        }
        Ok(best.map(|best| (least, best)))
    }

    /// The nearest in the system where the navigator starts.
    pub fn here(&mut self, navigator: &Navigator) -> Result<Option<Entity>> {
        self.count(navigator.system)?;
        let Some(spots) = self.sieve.spots(self.sought, navigator.system)? else { return Ok(None) };
        Ok(self
            .nearest(&spots, &navigator.chart(navigator.system).origin(navigator.start()))?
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
        let mut near_misses = Vec::new();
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
                    let Some((distance, entity)) = self.nearest(&spots, &arrival)? else {
                        near_misses.push(system);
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
            near_misses.extend(
                self.sieve.members(self.sought, navigator.system)?.map(|_| navigator.system),
            );
            let miss = Miss {
                systems: near_misses.into(),
                cost: host.meter.work().saturating_sub(before),
            };
            self.sieve.keep_miss(links, explorer.systems(), &miss);
        }
        Ok(None)
    }

    /// After one search has walked the whole network in vain, the next looks only where that one
    /// saw members that might yet pass.
    fn is_known_to_miss(&self, explorer: &Explorer, origin: Entity) -> Result<bool> {
        let Some(miss) = explorer.links_id().and_then(|links| self.sieve.miss(links, origin))
        else {
            return Ok(false);
        };
        for &system in miss.systems.iter().filter(|system| **system != origin) {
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
        self.host.meter.charge(miss.cost).map(|()| true)
    }
}
