//! Routes: across a system by its short cuts, and between systems by their links.

use smallvec::SmallVec;

use super::{
    Collection, Host,
    network::{Explorer, Hop, Links, Network},
};
use crate::{
    pack::{Entity, Error, Result, Value},
    world::{Point, Sort},
};

/// One system's short cuts, if it has enough to jump between.
#[derive(Clone, Copy)]
pub(super) struct Chart<'a> {
    host: &'a Host,
    short_cuts: &'a [Entity],
}

/// A point to measure from, and its distance from the nearest short cut.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub point: Point,
    to_short_cut: f64,
}

impl<'a> Chart<'a> {
    #[inline]
    pub fn new(host: &'a Host, system: Entity) -> Self {
        let listed = host.world.schema.short_cut.map(|passage| passage.listed);
        let short_cuts = listed.map_or(&[][..], |listed| host.world.list(system, listed));
        Self { host, short_cuts: if short_cuts.len() < 2 { &[] } else { short_cuts } }
    }

    #[inline]
    pub fn origin(self, point: Point) -> Origin {
        let nearest = (!self.short_cuts.is_empty()).then(|| self.nearest_short_cuts([point])[0]);
        Origin { point, to_short_cut: nearest.map_or(f64::INFINITY, |(distance, _)| distance) }
    }

    fn nearest_short_cuts<const N: usize>(self, points: [Point; N]) -> [(f64, Option<Entity>); N] {
        let mut nearest = [(f64::INFINITY, None); N];
        for &short_cut in self.short_cuts {
            let at = self.host.position(short_cut);
            for (best, point) in nearest.iter_mut().zip(points) {
                if at.distance(point) < best.0 {
                    *best = (at.distance(point), Some(short_cut));
                }
            }
        }
        nearest
    }

    /// How far each of many points is from its nearest short cut.
    pub fn distances_to_short_cuts(self, xs: &[f64], ys: &[f64], distances: &mut [f64]) {
        distances.fill(f64::INFINITY);
        for &short_cut in self.short_cuts {
            let at = self.host.position(short_cut);
            for ((&x, &y), least) in xs.iter().zip(ys).zip(&mut *distances) {
                let distance = at.distance(Point { x, y });
                *least = if distance < *least { distance } else { *least };
            }
        }
    }

    #[inline]
    fn distance(self, from: Point, to: Point) -> f64 {
        if self.short_cuts.is_empty() {
            return from.distance(to);
        }
        let [(to_short_cut, _), (after, _)] = self.nearest_short_cuts([from, to]);
        Origin { point: from, to_short_cut }.distance_via(to, after)
    }

    /// Where to go in and come out, if a jump beats the straight line.
    #[inline]
    fn jump(self, from: Entity, to: Entity) -> Option<(Entity, Entity)> {
        self.short_cuts.first()?;
        let (from, to) = (self.host.position(from), self.host.point_of(to)?);
        let [(before, entry), (after, exit)] = self.nearest_short_cuts([from, to]);
        entry.zip(exit).filter(|_| entry != exit && before + after < from.distance(to))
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
    /// The links to cross, in order, each with its far end.
    pub links: SmallVec<[(Entity, Entity); 8]>,
}

/// An action, its target and its exit.
type Leg = (Entity, Entity, Option<Entity>);

/// The routes open to one traveller from one place.
pub(crate) struct Navigator<'a> {
    pub(super) host: &'a Host,
    traveller: Entity,
    pub(super) system: Entity,
    place: Entity,
    uses_short_cuts: bool,
    /// The links that may be crossed, in place of the traveller's own choice.
    links: Option<&'a Collection>,
}

/// A point on the way to a goal, with the least travel from it to there.
#[derive(Clone, Copy)]
struct Stop {
    /// Its system in the network.
    system: usize,
    point: Option<Point>,
    to_go: f64,
    /// The link that it is, that link's far end, and the stop after crossing.
    onward: Option<(Entity, Entity, usize)>,
}

impl Stop {
    fn link(&self) -> Option<Entity> {
        self.onward.map(|(link, ..)| link)
    }
}

type Stops = SmallVec<[Stop; 8]>;

impl<'a> Navigator<'a> {
    #[inline(always)]
    pub fn new(
        host: &'a Host,
        traveller: Entity,
        from: Entity,
        links: Option<&'a Collection>,
    ) -> Result<Self> {
        let world = &host.world;
        let (Some(system), Some(place)) = (world.system_of(from), world.place_of(from)) else {
            return Err(nowhere(host, from, "has no position to start from"));
        };
        let uses_short_cuts = match world.schema[traveller.kind()]
            .queue
            .as_ref()
            .and_then(|fields| fields.short_cuts)
        {
            Some(field) if world.sort(field) == Sort::Bool => world.flag(traveller, field),
            Some(field) => host.get(traveller, field)? == Value::Bool(true),
            None => true,
        };
        Ok(Self { host, traveller, system, place, uses_short_cuts, links })
    }

    pub(super) fn start(&self) -> Point {
        self.host.position(self.place)
    }

    #[inline]
    pub(super) fn chart(&self, system: Entity) -> Chart<'a> {
        match self.uses_short_cuts {
            true => Chart::new(self.host, system),
            false => Chart { host: self.host, short_cuts: &[] },
        }
    }

    /// The distance to a point in the same system.
    pub fn distance_here(&self, to: Point) -> f64 {
        self.chart(self.system).distance(self.start(), to)
    }

    /// Lends out the links that it may cross.
    #[inline]
    pub(super) fn with_links<T>(&self, work: impl FnOnce(Links) -> Result<T>) -> Result<T> {
        let (host, schema) = (self.host, &self.host.world.schema);
        let field = schema[self.traveller.kind()].queue.as_ref().and_then(|fields| fields.links);
        let own: Value;
        let links = match (self.links, field) {
            (Some(links), _) => links,
            (None, field) => {
                own = match (field, schema.link) {
                    (Some(field), _) => host.links_of(self.traveller, field)?,
                    (None, Some((passage, _))) => Collection::kind(passage.kind).into(),
                    (None, None) => Collection::items([]).into(),
                };
                own.as_object().ok_or_else(|| {
                    let name = field.map_or("links", |field| &schema[field].name);
                    Error::new(format!(
                        "`{name}` must be a collection of links, but is {}",
                        own.describe()
                    ))
                })?
            }
        };
        work(Links::new(host, links))
    }

    pub(super) fn distance_to_link(&self, network: &Network, hop: Hop) -> f64 {
        self.shortest(network, hop.from, Some(self.host.position(hop.link)), &mut Stops::new()).0
    }

    #[inline]
    fn system_of(&self, target: Entity) -> Result<Entity> {
        let system = self.host.world.system_of(target);
        system.ok_or_else(|| nowhere(self.host, target, "is nowhere, so no route leads to it"))
    }

    /// The route with the fewest transits and then the least travel, to a place or a system.
    pub fn route(&self, target: Entity) -> Result<Option<Route>> {
        let (system, goal) = (self.system_of(target)?, self.host.point_of(target));
        let mut route = Route { distance: 0.0, links: SmallVec::new() };
        if system == self.system {
            route.distance = goal.map_or(0.0, |goal| self.distance_here(goal));
            return Ok(Some(route));
        }
        let trace = |explorer: &mut Explorer| {
            let Some(system) = explorer.find(system)? else { return Ok(false) };
            let mut stops = Stops::new();
            let mut stop;
            (route.distance, stop) = self.shortest(&explorer.network, system, goal, &mut stops);
            while let Some((link, end, next)) = stops[stop].onward {
                self.host.world.fetch_target(link);
                route.links.push((link, end));
                stop = next;
            }
            Ok(true)
        };
        let found = self.with_links(|links| links.explore(self.host, self.system, trace))?;
        Ok(found.then_some(route))
    }

    /// Works back from a goal in a system already reached, one layer at a time. Gives the least
    /// travel, and the stop that it begins with.
    fn shortest(
        &self,
        network: &Network,
        system: usize,
        goal: Option<Point>,
        stops: &mut Stops,
    ) -> (f64, usize) {
        let host = self.host;
        let via = |stop: &Stop, from: Entity| match stop.point {
            Some(to) => {
                stop.to_go
                    + self.chart(network.system(stop.system)).distance(host.position(from), to)
            }
            None => stop.to_go,
        };
        stops.push(Stop { system, point: goal, to_go: 0.0, onward: None });
        let mut layer = 0..1;
        while stops[layer.start].system != 0 {
            for next in layer.clone() {
                let after = stops[next];
                for &Hop { link, end, from } in network.hops_into(after.system) {
                    let (to_go, point) = (via(&after, end), Some(host.position(link)));
                    let stop = Stop { system: from, point, to_go, onward: Some((link, end, next)) };
                    // Only the best way on from each link is kept, or they would multiply.
                    match stops[layer.end..].iter_mut().find(|known| known.link() == Some(link)) {
                        Some(known) if to_go < known.to_go => *known = stop,
                        Some(_) => {}
                        None => stops.push(stop),
                    }
                }
            }
            layer = layer.end..stops.len();
        }
        let totals = layer.map(|stop| (via(&stops[stop], self.place), stop));
        let link = |stop: usize| stops[stop].link();
        totals
            .min_by(|a, b| a.0.total_cmp(&b.0).then_with(|| link(a.1).cmp(&link(b.1))))
            .unwrap_or_default()
    }

    /// The transits and jumps that lead to a target, if any do. They stop short of it.
    #[inline]
    fn legs(&self, target: Entity, legs: &mut SmallVec<[Leg; 8]>) -> Result<bool> {
        let world = &self.host.world;
        let cross = |system, from, to| {
            let (passage, (entry, exit)) =
                world.schema.short_cut.zip(self.chart(system).jump(from, to))?;
            Some((passage.action, entry, Some(exit)))
        };
        let (mut system, mut place) = (self.system, self.place);
        if self.system_of(target)? != system {
            let Some((route, (passage, _))) = self.route(target)?.zip(world.schema.link) else {
                return Ok(false);
            };
            for &(link, end) in &route.links {
                cross(system, place, link).into_iter().for_each(|leg| legs.push(leg));
                legs.push((passage.action, link, None));
                (system, place) = (world.system_of(end).unwrap_or(system), end);
            }
        }
        cross(system, place, target).into_iter().for_each(|leg| legs.push(leg));
        Ok(true)
    }
}

#[cold]
fn nowhere(host: &Host, entity: Entity, what: &str) -> Error {
    Error::new(format!("a `{}` {what}", host.world.schema[entity.kind()].name))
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
        links: Option<&Collection>,
    ) -> Result<bool> {
        let navigator =
            Navigator::new(self, traveller, self.place_after(traveller, orders)?, links)?;
        let mut legs = SmallVec::new();
        let found = navigator.legs(target, &mut legs)?;
        for (index, &(action, target, exit)) in legs.iter().enumerate() {
            let order = self.world.enqueue(traveller, orders + index, action, Some(target))?;
            if let Some(exit) = exit {
                self.world.write_word(order, self.world.schema.order.exit, exit.bits());
            }
        }
        Ok(found)
    }
}
