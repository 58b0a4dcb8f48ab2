//! Routes: across a system by its short cuts, and between systems by their links.

use rustc_hash::FxHashMap;

use super::{Collection, Host};
use crate::{
    pack::{Entity, Map, Result, Value, bail},
    world::Point,
};

/// One system's short cuts, as they lie now.
pub(super) struct Chart {
    pub system: Entity,
    short_cuts: Vec<(Entity, Point)>,
}

/// Distances from one point of a chart.
pub(super) struct Origin<'a> {
    chart: &'a Chart,
    point: Point,
    to_short_cut: f64,
}

impl Chart {
    pub fn origin(&self, point: Point) -> Origin<'_> {
        Origin {
            chart: self,
            point,
            to_short_cut: self
                .nearest_short_cut(point)
                .map_or(f64::INFINITY, |(distance, _)| distance),
        }
    }

    fn nearest_short_cut(&self, point: Point) -> Option<(f64, Entity)> {
        let distances =
            self.short_cuts.iter().map(|(short_cut, at)| (at.distance(point), *short_cut));
        distances.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Where to go in and come out, if a jump beats the straight line.
    fn jump(&self, from: Point, to: Point) -> Option<(Entity, Entity)> {
        let ((before, entry), (after, exit)) =
            (self.nearest_short_cut(from)?, self.nearest_short_cut(to)?);
        (entry != exit && before + after < from.distance(to)).then_some((entry, exit))
    }
}

impl Origin<'_> {
    /// The lesser of the straight line and the best single jump.
    pub fn distance(&self, to: Point) -> f64 {
        let straight = self.point.distance(to);
        if self.to_short_cut >= straight {
            return straight;
        }
        self.chart
            .nearest_short_cut(to)
            .map_or(straight, |(after, _)| straight.min(self.to_short_cut + after))
    }
}

/// A way to a target.
pub(crate) struct Route {
    pub distance: f64,
    /// The links to cross, in order.
    pub links: Vec<Entity>,
}

/// The routes open to one traveller from one point. It explores only as far as it is asked.
pub(crate) struct Navigator<'a> {
    host: &'a Host,
    traveller: Entity,
    pub(super) system: Entity,
    pub(super) start: Point,
    uses_short_cuts: bool,
    /// The links that may be crossed, once they have been asked for.
    usable: Option<Collection>,
    /// The systems by their number of transits, each layer in id order.
    layers: Vec<Vec<Entity>>,
    /// For each system reached: its layer, and the links into it from the layer before.
    reached: FxHashMap<Entity, (usize, Vec<Entity>)>,
}

impl<'a> Navigator<'a> {
    /// Starts where `from` is. `usable` replaces the traveller's own choice of links.
    pub fn new(
        host: &'a Host,
        traveller: Entity,
        from: Entity,
        usable: Option<Collection>,
    ) -> Result<Self> {
        let (Some(system), Some(start)) = (host.world.system_of(from), host.point_of(from)) else {
            bail!("a `{}` has no position to start from", host.world.schema[from.kind()].name);
        };
        let choice = host.world.schema[traveller.kind()].queue.and_then(|fields| fields.short_cuts);
        let uses_short_cuts =
            choice.map_or(Ok(true.into()), |field| host.get(traveller, field))? == true.into();
        Ok(Self {
            host,
            traveller,
            system,
            start,
            uses_short_cuts,
            usable,
            layers: Vec::new(),
            reached: FxHashMap::default(),
        })
    }

    pub(super) fn chart(&self, system: Entity) -> Chart {
        let world = &self.host.world;
        let site = world
            .schema
            .short_cut
            .filter(|_| self.uses_short_cuts)
            .and_then(|passage| world.schema[passage.kind].site);
        let listed = site.map_or(&[][..], |site| world.list(system, site.listed));
        let listed = if listed.len() < 2 { &[] } else { listed };
        Chart {
            system,
            short_cuts: listed.iter().map(|point| (*point, self.host.position(*point))).collect(),
        }
    }

    /// The distance to a point in the same system.
    pub fn distance_here(&self, to: Point) -> f64 {
        self.chart(self.system).origin(self.start).distance(to)
    }

    fn usable_links(&self) -> Result<Collection> {
        let schema = &self.host.world.schema;
        let Some(field) = schema[self.traveller.kind()].queue.and_then(|fields| fields.links)
        else {
            return Ok(schema
                .link
                .map_or(Collection::items([]), |(passage, _)| Collection::kind(passage.kind)));
        };
        let value = self.host.get(self.traveller, field)?;
        let Some(links) = value.as_object::<Collection>() else {
            bail!(
                "`{}` must be a collection of links, but is {}",
                schema[field].name,
                value.describe()
            );
        };
        Ok(links.clone())
    }

    /// The systems that take exactly this many transits to reach.
    pub(super) fn systems_at(&mut self, depth: usize) -> Result<Vec<Entity>> {
        if self.layers.is_empty() {
            self.layers.push(vec![self.system]);
            self.reached.insert(self.system, (0, Vec::new()));
        }
        while self.layers.len() <= depth {
            let usable = self.usable.take().map_or_else(|| self.usable_links(), Ok)?;
            let (host, next) = (self.host, self.layers.len());
            let mut layer = Vec::new();
            for system in &self.layers[next - 1] {
                for link in usable.candidates(host, Some(system))? {
                    let Some(beyond) = host.far_end(link).and_then(|end| host.world.system_of(end))
                    else {
                        continue;
                    };
                    let is_new = self.reached.get(&beyond).is_none_or(|(depth, _)| *depth == next);
                    if is_new && usable.rejection(host, link)?.is_none() {
                        self.reached.entry(beyond).or_insert((next, Vec::new())).1.push(link);
                        layer.push(beyond);
                    }
                }
            }
            layer.sort();
            layer.dedup();
            self.layers.push(layer);
            self.usable = Some(usable);
        }
        Ok(self.layers[depth].clone())
    }

    pub(super) fn links_into(&self, system: Entity) -> &[Entity] {
        self.reached.get(&system).map_or(&[], |(_, links)| links)
    }

    pub(super) fn distance_to_link(&self, link: Entity) -> f64 {
        let system = self.host.world.system_of(link).unwrap_or(self.system);
        self.shortest(system, Some(self.host.position(link))).distance
    }

    /// The route with the fewest transits and then the least travel, to a place or a system.
    pub fn route(&mut self, target: Entity) -> Result<Option<Route>> {
        let Some(system) = self.host.world.system_of(target) else {
            bail!(
                "a `{}` is nowhere, so no route leads to it",
                self.host.world.schema[target.kind()].name
            );
        };
        let mut depth = 0;
        while system != self.system && !self.reached.contains_key(&system) {
            depth += 1;
            if self.systems_at(depth)?.is_empty() {
                return Ok(None);
            }
        }
        Ok(Some(self.shortest(system, self.host.point_of(target))))
    }

    /// Works back from a goal in a system already reached, one layer at a time.
    fn shortest(&self, system: Entity, goal: Option<Point>) -> Route {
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
                + stop
                    .point
                    .map_or(0.0, |point| self.chart(stop.system).origin(from).distance(point))
        };
        let mut stops = vec![Stop { system, point: goal, to_go: 0.0, onward: None }];
        let mut layer = 0..1;
        while stops[layer.start].system != self.system {
            for next in layer.clone() {
                for &link in self.links_into(stops[next].system) {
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
        let totals = stops[layer].iter().map(|stop| (via(stop, self.start), stop.onward));
        let (distance, first) =
            totals.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).unwrap_or_default();
        let links = std::iter::successors(first, |(_, next)| stops[*next].onward)
            .map(|(link, _)| link)
            .collect();
        Route { distance, links }
    }

    /// The orders that follow a route, as action, target and exit. They stop short of the target.
    fn orders(&self, route: &Route, target: Entity) -> Vec<(Entity, Entity, Option<Entity>)> {
        let (host, schema) = (self.host, &self.host.world.schema);
        let (mut system, mut point) = (self.system, self.start);
        let mut orders = Vec::new();
        for (index, &stop) in route.links.iter().chain([&target]).enumerate() {
            let jump = host.point_of(stop).and_then(|to| self.chart(system).jump(point, to));
            orders.extend(
                schema
                    .short_cut
                    .zip(jump)
                    .map(|(passage, (entry, exit))| (passage.action, entry, Some(exit))),
            );
            if let (Some((passage, _)), Some(end), true) =
                (schema.link, host.far_end(stop), index < route.links.len())
            {
                orders.push((passage.action, stop, None));
                (system, point) = (host.world.system_of(end).unwrap_or(system), host.position(end));
            }
        }
        orders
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
        usable: Option<Collection>,
    ) -> Result<bool> {
        let mut navigator =
            Navigator::new(self, traveller, self.place_after(traveller, orders)?, usable)?;
        let Some(route) = navigator.route(target)? else { return Ok(false) };
        for (index, (action, target, exit)) in
            navigator.orders(&route, target).into_iter().enumerate()
        {
            let order = self.world.enqueue(
                traveller,
                orders + index,
                action,
                Some(target),
                &Map::default(),
            )?;
            self.world.write(order, self.world.schema.order.exit, &Value::from(exit));
        }
        Ok(true)
    }
}
