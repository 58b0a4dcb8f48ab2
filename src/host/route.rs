//! Routes: across a system by its short cuts, and between systems by their links.

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::{Collection, Host, network::Explorer};
use crate::{
    pack::{Entity, Result, Value, bail},
    world::Point,
};

/// One system's short cuts, as they lie now.
#[derive(Default)]
pub(super) struct Chart(SmallVec<[(Entity, Point); 4]>);

/// A point to measure from, and its distance from the nearest short cut.
pub(super) struct Origin {
    point: Point,
    pub to_short_cut: f64,
}

impl Chart {
    pub fn new(host: &Host, system: Entity) -> Self {
        let world = &host.world;
        let site =
            world.schema.short_cut.and_then(|passage| world.schema[passage.kind].site.as_ref());
        match site.map(|site| world.list(system, site.listed)) {
            Some(listed @ [_, _, ..]) => {
                Self(listed.iter().map(|point| (*point, host.position(*point))).collect())
            }
            _ => Self::default(),
        }
    }

    pub fn origin(&self, point: Point) -> Origin {
        Origin {
            point,
            to_short_cut: self
                .nearest_short_cut(point)
                .map_or(f64::INFINITY, |(distance, _)| distance),
        }
    }

    fn nearest_short_cut(&self, point: Point) -> Option<(f64, Entity)> {
        let distances = self.0.iter().map(|(short_cut, at)| (at.distance(point), *short_cut));
        distances.reduce(|best, next| if next.0 < best.0 { next } else { best })
    }

    fn distance(&self, from: Point, to: Point) -> f64 {
        self.origin(from).distance_via(to, self.origin(to).to_short_cut)
    }

    /// Where to go in and come out, if a jump beats the straight line.
    fn jump(&self, from: Point, to: Point) -> Option<(Entity, Entity)> {
        let ((before, entry), (after, exit)) =
            (self.nearest_short_cut(from)?, self.nearest_short_cut(to)?);
        (entry != exit && before + after < from.distance(to)).then_some((entry, exit))
    }
}

impl Origin {
    /// The lesser of the straight line and the best single jump, to a point so far from a short cut.
    #[inline]
    pub fn distance_via(&self, to: Point, from_short_cut: f64) -> f64 {
        let (straight, jump) = (self.point.distance(to), self.to_short_cut + from_short_cut);
        if jump < straight { jump } else { straight }
    }
}

/// A way to a target.
pub(crate) struct Route {
    pub distance: f64,
    /// The links to cross, in order.
    pub links: SmallVec<[Entity; 8]>,
}

/// An action, its target and its exit.
type Leg = (Entity, Entity, Option<Entity>);

/// The routes open to one traveller from one place.
pub(crate) struct Navigator<'a> {
    host: &'a Host,
    traveller: Entity,
    pub(super) system: Entity,
    place: Entity,
    uses_short_cuts: bool,
    /// The links that may be crossed, in place of the traveller's own choice.
    links: Option<Arc<Collection>>,
}

impl<'a> Navigator<'a> {
    pub fn new(
        host: &'a Host,
        traveller: Entity,
        from: Entity,
        links: Option<Arc<Collection>>,
    ) -> Result<Self> {
        let (Some(system), Some(place)) = (host.world.system_of(from), host.world.place_of(from))
        else {
            bail!("a `{}` has no position to start from", host.world.schema[from.kind()].name);
        };
        let choice =
            host.world.schema[traveller.kind()].queue.as_ref().and_then(|fields| fields.short_cuts);
        let uses_short_cuts = matches!(
            choice.map_or(Ok(true.into()), |field| host.get(traveller, field))?,
            Value::Bool(true)
        );
        Ok(Self { host, traveller, system, place, uses_short_cuts, links })
    }

    pub(super) fn start(&self) -> Point {
        self.host.position(self.place)
    }

    pub(super) fn chart(&self, system: Entity) -> Chart {
        if self.uses_short_cuts { Chart::new(self.host, system) } else { Chart::default() }
    }

    /// The distance to a point in the same system.
    pub fn distance_here(&self, to: Point) -> f64 {
        self.chart(self.system).distance(self.start(), to)
    }

    pub(super) fn explorer(&self) -> Result<Explorer<'a>> {
        let schema = &self.host.world.schema;
        let links = match (
            &self.links,
            schema[self.traveller.kind()].queue.as_ref().and_then(|fields| fields.links),
        ) {
            (Some(links), _) => links.clone(),
            (None, Some(field)) => match self.host.get(self.traveller, field)?.into_object() {
                Ok(links) => links,
                Err(other) => bail!(
                    "`{}` must be a collection of links, but is {}",
                    schema[field].name,
                    other.describe()
                ),
            },
            (None, None) => Arc::new(
                schema
                    .link
                    .map_or(Collection::items([]), |(passage, _)| Collection::kind(passage.kind)),
            ),
        };
        Ok(Explorer::new(self.host, self.system, links))
    }

    pub(super) fn distance_to_link(&self, explorer: &Explorer, link: Entity) -> f64 {
        let system = self.host.world.system_of(link).unwrap_or(self.system);
        self.shortest(explorer, system, Some(self.host.position(link))).distance
    }

    fn system_of(&self, target: Entity) -> Result<Entity> {
        let Some(system) = self.host.world.system_of(target) else {
            bail!(
                "a `{}` is nowhere, so no route leads to it",
                self.host.world.schema[target.kind()].name
            );
        };
        Ok(system)
    }

    /// The route with the fewest transits and then the least travel, to a place or a system.
    pub fn route(&self, target: Entity) -> Result<Option<Route>> {
        let (system, goal) = (self.system_of(target)?, self.host.point_of(target));
        if system == self.system {
            return Ok(Some(Route {
                distance: goal.map_or(0.0, |goal| self.distance_here(goal)),
                links: SmallVec::new(),
            }));
        }
        let mut explorer = self.explorer()?;
        Ok(explorer.finds(system)?.then(|| self.shortest(&explorer, system, goal)))
    }

    /// Works back from a goal in a system already reached, one layer at a time.
    fn shortest(&self, explorer: &Explorer, system: Entity, goal: Option<Point>) -> Route {
        /// A point on the way, with the least travel from it to the goal.
        struct Stop {
            system: Entity,
            point: Option<Point>,
            to_go: f64,
            /// The link that it is, and the stop after crossing.
            onward: Option<(Entity, usize)>,
        }
        let host = self.host;
        let via = |stop: &Stop, from: Point| {
            stop.to_go
                + stop.point.map_or(0.0, |point| self.chart(stop.system).distance(from, point))
        };
        let mut stops: SmallVec<[Stop; 8]> =
            smallvec![Stop { system, point: goal, to_go: 0.0, onward: None }];
        let mut layer = 0..1;
        while stops[layer.start].system != self.system {
            for next in layer.clone() {
                for &link in explorer.links_into(stops[next].system) {
                    let to_go =
                        via(&stops[next], host.position(host.far_end(link).unwrap_or(link)));
                    let system = host.world.system_of(link).unwrap_or(self.system);
                    let stop = Stop {
                        system,
                        point: Some(host.position(link)),
                        to_go,
                        onward: Some((link, next)),
                    };
                    match stops[layer.end..]
                        .iter_mut()
                        .find(|known| known.onward.is_some_and(|(known, _)| known == link))
                    {
                        Some(known) if to_go < known.to_go => *known = stop,
                        Some(_) => {}
                        None => stops.push(stop),
                    }
                }
            }
            layer = layer.end..stops.len();
        }
        let start = self.start();
        let totals = stops[layer].iter().map(|stop| (via(stop, start), stop.onward));
        let (distance, first) =
            totals.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).unwrap_or_default();
        let links = std::iter::successors(first, |(_, next)| stops[*next].onward)
            .map(|(link, _)| link)
            .collect();
        Route { distance, links }
    }

    /// The transits and jumps that lead to a target, if any do. They stop short of it.
    fn legs(&self, target: Entity) -> Result<Option<SmallVec<[Leg; 8]>>> {
        let (host, schema) = (self.host, &self.host.world.schema);
        let links = match self.system_of(target)? == self.system {
            true => SmallVec::new(),
            false => match self.route(target)? {
                Some(route) => route.links,
                None => return Ok(None),
            },
        };
        let (mut system, mut place) = (self.system, self.place);
        let mut legs = SmallVec::new();
        for (index, &stop) in links.iter().chain([&target]).enumerate() {
            let chart = self.chart(system);
            let to = (!chart.0.is_empty()).then(|| host.point_of(stop)).flatten();
            let jump = to.and_then(|to| chart.jump(host.position(place), to));
            legs.extend(
                schema
                    .short_cut
                    .zip(jump)
                    .map(|(passage, (entry, exit))| (passage.action, entry, Some(exit))),
            );
            if let (true, Some((passage, _)), Some(end)) =
                (index < links.len(), schema.link, host.far_end(stop))
            {
                legs.push((passage.action, stop, None));
                (system, place) = (host.world.system_of(end).unwrap_or(system), end);
            }
        }
        Ok(Some(legs))
    }
}

impl Host {
    /// Where crossing a link leads.
    pub(super) fn far_end(&self, link: Entity) -> Option<Entity> {
        let (passage, partner) = self.world.schema.link?;
        (link.kind() == passage.kind).then(|| self.world.reference(link, partner))?
    }

    /// Where a traveller will be after the first `orders` of its queue.
    pub fn place_after(&self, traveller: Entity, orders: usize) -> Result<Entity> {
        let (world, fields) = (&self.world, self.world.schema.order);
        let crossing = world.schema.link.map(|(passage, _)| passage.action);
        let end = |order: &Entity| {
            let live = |field| world.reference(*order, field).filter(|place| world.holds(*place));
            let target = live(fields.exit)
                .or(live(fields.target))
                .filter(|place| world.place_of(*place).is_some())?;
            self.far_end(target)
                .filter(|_| world.reference(*order, fields.action) == crossing)
                .or(Some(target))
        };
        let queue = world.list(traveller, world.queue_fields(traveller)?.queue);
        Ok(queue[..orders.min(queue.len())].iter().rev().find_map(end).unwrap_or(traveller))
    }

    /// Puts the transits and jumps that lead to a target into a queue, after its first `orders`.
    pub fn insert_route(
        &mut self,
        traveller: Entity,
        orders: usize,
        target: Entity,
        links: Option<Arc<Collection>>,
    ) -> Result<bool> {
        let navigator =
            Navigator::new(self, traveller, self.place_after(traveller, orders)?, links)?;
        let Some(legs) = navigator.legs(target)? else { return Ok(false) };
        for (index, (action, target, exit)) in legs.into_iter().enumerate() {
            let order = self.world.enqueue(traveller, orders + index, action, Some(target))?;
            if let Some(exit) = exit {
                self.world.write(order, self.world.schema.order.exit, &exit.into());
            }
        }
        Ok(true)
    }
}
