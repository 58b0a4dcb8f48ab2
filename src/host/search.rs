//! Finds the nearest member of a collection, in one system or through the route network.

use serde::Serialize;

use super::{Collection, Host, Navigator, route::Chart};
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

/// One search, which may look in many systems.
pub(super) struct Search<'a> {
    host: &'a Host,
    sought: &'a Collection,
    trace: Option<SearchTrace>,
}

impl<'a> Search<'a> {
    pub fn run(
        host: &'a Host,
        sought: &'a Collection,
        look: impl FnOnce(&mut Self) -> Result<Option<Entity>>,
    ) -> Result<Option<Entity>> {
        let trace = host.traces.borrow().is_some().then(|| SearchTrace {
            kind: sought
                .member_kind(host)
                .map_or("entity".into(), |kind| host.world.schema[kind].name.clone()),
            tests: sought
                .filters
                .iter()
                .map(|test| (test.0.span().map(|span| span.to_string()).unwrap_or_default(), 0))
                .collect(),
            ..SearchTrace::default()
        });
        let mut search = Self { host, sought, trace };
        let found = look(&mut search)?;
        if let Some(trace) = search.trace {
            let trace = SearchTrace { found: found.map(|found| host.label(found)), ..trace };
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
            if let Ok(Some(test)) = self.sought.rejection(self.host, entity) {
                trace.tests[test].1 += 1;
            }
        }
        Ok(())
    }

    /// Tests cost more than distances, so only a candidate nearer than the best so far is tested.
    fn nearest(&self, chart: &Chart, from: Point) -> Result<Option<(f64, Entity)>> {
        let origin = chart.origin(from);
        let mut best = None;
        for entity in self.sought.candidates(self.host, Some(&chart.system))? {
            let candidate =
                (self.host.point_of(entity).map_or(0.0, |point| origin.distance(point)), entity);
            if best.is_none_or(|best| candidate < best)
                && self.sought.rejection(self.host, entity)?.is_none()
            {
                best = Some(candidate);
            }
        }
        Ok(best)
    }

    /// The nearest in the system where the navigator starts.
    pub fn here(&mut self, navigator: &Navigator) -> Result<Option<Entity>> {
        self.count(navigator.system)?;
        Ok(self
            .nearest(&navigator.chart(navigator.system), navigator.start)?
            .map(|(_, entity)| entity))
    }

    /// The nearest in any other: by fewest transits, then least travel, then lowest id.
    pub fn elsewhere(&mut self, navigator: &mut Navigator) -> Result<Option<Entity>> {
        for depth in 1.. {
            let systems = navigator.systems_at(depth)?;
            if systems.is_empty() {
                break;
            }
            let mut best = None;
            for system in systems {
                self.count(system)?;
                let chart = navigator.chart(system);
                for &link in navigator.links_into(system) {
                    let arrival = self.host.position(self.host.far_end(link).unwrap_or(link));
                    let Some((distance, entity)) = self.nearest(&chart, arrival)? else { break };
                    let candidate = (navigator.distance_to_link(link) + distance, system, entity);
                    if best.is_none_or(|best| candidate < best) {
                        best = Some(candidate);
                    }
                }
            }
            if let Some((.., entity)) = best {
                return Ok(Some(entity));
            }
        }
        Ok(None)
    }
}
