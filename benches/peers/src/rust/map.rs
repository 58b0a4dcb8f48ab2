//! Searches and routes, with the same indexes and caches as Watchbill's. Ids count from 0.

use std::{f64::consts::TAU, rc::Rc};

use rustc_hash::FxHashMap;

use super::{Action, Order};
use crate::generator::{Changes, JumpPoint, Orbit, Population, RACES, World};

pub type Point = (f64, f64);

fn distance(from: Point, to: Point) -> f64 {
    let (dx, dy) = (from.0 - to.0, from.1 - to.1);
    (dx * dx + dy * dy).sqrt()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sought {
    Bodies,
    Systems,
    Fuel,
    Supplies,
}

pub struct Traveller {
    pub race: u32,
    pub can_jump: bool,
    pub system: u32,
    pub point: Point,
}

pub struct Target {
    pub id: u32,
    system: u32,
    point: Option<Point>,
}

#[derive(Clone, Copy)]
pub struct Spot {
    pub id: u32,
    pub point: Point,
    to_short_cut: f64,
}

struct Body {
    orbit: Orbit,
    centre: Option<u32>,
    surveyed_by: Vec<u32>,
    banned_by: Vec<u32>,
    fixed: bool,
    placed: f64,
    point: Point,
}

#[derive(Default)]
struct System {
    bodies: Vec<u32>,
    colonies: Vec<u32>,
    links: Vec<u32>,
    short_cuts: Vec<(u32, Orbit, Point)>,
    charted: f64,
}

/// What one race seeks in one system, as of a version of the data and a time.
#[derive(Clone, Default)]
struct Sifted {
    version: u64,
    placed: f64,
    spots: Vec<Spot>,
}

#[derive(Default)]
struct Network {
    layers: Vec<Vec<u32>>,
    /// The links into each system from the layer before it.
    entries: FxHashMap<u32, Vec<u32>>,
}

pub struct Map {
    pub time: f64,
    pub colonies: Vec<Population>,
    bodies: Vec<Body>,
    systems: Vec<System>,
    links: Vec<JumpPoint>,
    version: u64,
    sifted: Vec<Sifted>,
    /// By origin, race and whether the fleet can jump.
    networks: Vec<Network>,
    /// The systems that a search which found nothing saw members in.
    misses: FxHashMap<(Sought, usize), Rc<[u32]>>,
}

fn on_orbit(orbit: &Orbit, centre: Point, time: f64) -> Point {
    let (sin, cos) =
        libm::sincos(TAU * ((time / orbit.orbit_period).fract() + orbit.orbit_phase / 360.0));
    (centre.0 + orbit.orbit_radius * cos, centre.1 + orbit.orbit_radius * sin)
}

impl Traveller {
    fn network(&self, origin: u32) -> usize {
        ((origin * RACES + self.race) * 2) as usize + usize::from(self.can_jump)
    }
}

impl Map {
    pub fn new(world: &World) -> Self {
        let mut systems: Vec<_> =
            world.system.iter().map(|_| System { charted: -1.0, ..System::default() }).collect();
        world
            .body
            .iter()
            .for_each(|body| systems[body.system as usize - 1].bodies.push(body.id - 1));
        world
            .jump_point
            .iter()
            .for_each(|link| systems[link.system as usize - 1].links.push(link.id - 1));
        world.lagrange_point.iter().for_each(|point| {
            systems[point.system as usize - 1].short_cuts.push((
                point.id - 1,
                point.orbit,
                (0.0, 0.0),
            ))
        });
        for colony in &world.population {
            systems[world.body[colony.body as usize - 1].system as usize - 1]
                .colonies
                .push(colony.id - 1);
        }
        let bodies = world.body.iter().map(|body| Body {
            orbit: body.orbit,
            centre: body.orbits.map(|centre| centre - 1),
            surveyed_by: body.surveyed_by.clone(),
            banned_by: Vec::new(),
            fixed: false,
            placed: -1.0,
            point: (0.0, 0.0),
        });
        let classes = systems.len() * RACES as usize;
        Self {
            time: 0.0,
            colonies: world.population.clone(),
            bodies: bodies.collect(),
            systems,
            links: world.jump_point.clone(),
            version: 1,
            sifted: vec![Sifted::default(); classes * 4],
            networks: (0..classes * 2).map(|_| Network::default()).collect(),
            misses: FxHashMap::default(),
        }
    }

    pub fn change(&mut self, changes: &Changes) {
        self.time = changes.time;
        changes.surveyed.iter().for_each(|(body, races)| {
            self.bodies[*body as usize - 1].surveyed_by.clone_from(races)
        });
        changes
            .stocks
            .iter()
            .for_each(|(colony, fuel)| self.colonies[*colony as usize - 1].fuel = *fuel);
        self.version += 1;
        self.misses.clear();
    }

    fn position(&mut self, id: u32) -> Point {
        if self.bodies[id as usize].placed != self.time {
            let centre =
                self.bodies[id as usize].centre.map_or((0.0, 0.0), |centre| self.position(centre));
            let body = &mut self.bodies[id as usize];
            (body.placed, body.point) = (self.time, on_orbit(&body.orbit, centre, self.time));
        }
        self.bodies[id as usize].point
    }

    fn short_cut(&mut self, system: u32, point: Point) -> (f64, u32) {
        let system = &mut self.systems[system as usize];
        if system.charted != self.time {
            system.charted = self.time;
            system
                .short_cuts
                .iter_mut()
                .for_each(|(_, orbit, point)| *point = on_orbit(orbit, (0.0, 0.0), self.time));
        }
        let distances = system.short_cuts.iter().map(|(id, _, at)| (distance(*at, point), *id));
        distances.fold((f64::INFINITY, 0), |best, next| if next.0 < best.0 { next } else { best })
    }

    fn travel(&mut self, system: u32, from: Point, to: Point) -> f64 {
        distance(from, to).min(self.short_cut(system, from).0 + self.short_cut(system, to).0)
    }

    pub fn cross_system(&mut self, system: u32, from: Point, to: Point, queue: &mut Vec<Order>) {
        let ((before, entry), (after, exit)) =
            (self.short_cut(system, from), self.short_cut(system, to));
        if entry != exit && before + after < distance(from, to) {
            queue.push(Order { action: Action::Jump { exit }, target: entry });
        }
    }

    /// The index of what a race seeks in a system, brought up to date.
    fn sift(&mut self, sought: Sought, race: u32, system: u32) -> usize {
        let index = (sought as usize * RACES as usize + race as usize) * self.systems.len()
            + system as usize;
        // No change touches what decides who can resupply, so that answer stays good.
        let version = if sought == Sought::Supplies { 1 } else { self.version };
        if self.sifted[index].version == version && self.sifted[index].placed == self.time {
            return index;
        }
        let mut spots = std::mem::take(&mut self.sifted[index].spots);
        if self.sifted[index].version != version {
            let here = &self.systems[system as usize];
            let wanted = |id: &&u32| {
                let body = &self.bodies[**id as usize];
                !body.surveyed_by.contains(&(race + 1))
                    && !body.fixed
                    && !body.banned_by.contains(&(race + 1))
            };
            let serves = |id: &&u32| {
                let colony = &self.colonies[**id as usize];
                colony.race == race + 1
                    && colony.spaceport
                    && if sought == Sought::Fuel { colony.fuel > 0.0 } else { colony.msp > 0.0 }
            };
            let spot = |id: &u32| Spot { id: *id, point: (0.0, 0.0), to_short_cut: 0.0 };
            spots.clear();
            match sought {
                Sought::Bodies => spots.extend(here.bodies.iter().filter(wanted).map(spot)),
                Sought::Systems => {
                    spots.extend(here.bodies.iter().find(wanted).map(|_| spot(&system)))
                }
                Sought::Fuel | Sought::Supplies => {
                    spots.extend(here.colonies.iter().filter(serves).map(spot))
                }
            }
        }
        for spot in spots.iter_mut().filter(|_| sought != Sought::Systems) {
            spot.point = self.position(if sought == Sought::Bodies {
                spot.id
            } else {
                self.colonies[spot.id as usize].body - 1
            });
            spot.to_short_cut = self.short_cut(system, spot.point).0;
        }
        self.sifted[index] = Sifted { version, placed: self.time, spots };
        index
    }

    pub fn nearest(
        &mut self,
        sought: Sought,
        race: u32,
        system: u32,
        from: Point,
        test: impl Fn(u32) -> bool,
    ) -> Option<(f64, Spot)> {
        let index = self.sift(sought, race, system);
        if self.sifted[index].spots.is_empty() {
            return None;
        }
        let to_short_cut = self.short_cut(system, from).0;
        let (mut least, mut best) = (f64::INFINITY, None);
        for spot in &self.sifted[index].spots {
            let travel = if sought == Sought::Systems {
                0.0
            } else {
                distance(from, spot.point).min(to_short_cut + spot.to_short_cut)
            };
            if travel < least && test(spot.id) {
                (least, best) = (travel, Some(*spot));
            }
        }
        best.map(|best| (least, best))
    }

    fn explore(&self, network: &mut Network, traveller: &Traveller) {
        let mut found = Vec::new();
        for system in &network.layers[network.layers.len() - 1] {
            for link in
                self.systems[*system as usize].links.iter().map(|link| &self.links[*link as usize])
            {
                let beyond = self.links[link.link as usize - 1].system - 1;
                if link.explored_by.contains(&(traveller.race + 1))
                    && (traveller.can_jump || link.stabilised)
                    && !network.entries.contains_key(&beyond)
                {
                    found.push((beyond, link.id - 1));
                }
            }
        }
        found.sort_unstable();
        let by_system = found.chunk_by(|one, other| one.0 == other.0);
        network.layers.push(by_system.clone().map(|entries| entries[0].0).collect());
        network.entries.extend(
            by_system.map(|entries| (entries[0].0, entries.iter().map(|entry| entry.1).collect())),
        );
    }

    fn ends(&self, link: u32) -> [(u32, Point); 2] {
        let near = &self.links[link as usize];
        [near, &self.links[near.link as usize - 1]].map(|end| (end.system - 1, (end.x, end.y)))
    }

    pub fn nearest_elsewhere(
        &mut self,
        sought: Sought,
        traveller: &Traveller,
        test: impl Fn(u32) -> bool,
    ) -> Option<Target> {
        let (race, home) = (traveller.race, traveller.network(traveller.system));
        if let Some(systems) = self.misses.get(&(sought, home)).cloned()
            && systems.iter().all(|system| {
                *system == traveller.system
                    || self.nearest(sought, race, *system, (0.0, 0.0), &test).is_none()
            })
        {
            return None;
        }
        let mut network = std::mem::take(&mut self.networks[home]);
        if network.layers.is_empty() {
            network.layers.push(vec![traveller.system]);
            network.entries.insert(traveller.system, Vec::new());
        }
        let (mut hits, mut near_misses) = (Vec::new(), Vec::new());
        for depth in 1.. {
            if network.layers.len() == depth {
                self.explore(&mut network, traveller);
            }
            for &system in &network.layers[depth] {
                let index = self.sift(sought, race, system);
                if self.sifted[index].spots.is_empty() {
                    continue;
                }
                for &link in &network.entries[&system] {
                    let Some((travel, spot)) =
                        self.nearest(sought, race, system, self.ends(link)[1].1, &test)
                    else {
                        near_misses.push(system);
                        break;
                    };
                    hits.push((
                        link,
                        travel,
                        Target {
                            id: spot.id,
                            system,
                            point: (sought != Sought::Systems).then_some(spot.point),
                        },
                    ));
                }
            }
            if network.layers[depth].is_empty() || !hits.is_empty() {
                break;
            }
        }
        if hits.len() > 1 {
            for (link, travel, _) in &mut hits {
                let (system, point) = self.ends(*link)[0];
                *travel += self.shortest(&network, traveller, system, Some(point), &mut |_, _| {});
            }
        }
        let best = hits.into_iter().reduce(|best, next| if next.1 < best.1 { next } else { best });
        if best.is_none() {
            let index = self.sift(sought, race, traveller.system);
            near_misses.extend((!self.sifted[index].spots.is_empty()).then_some(traveller.system));
            let near_misses: Rc<[u32]> = near_misses.into();
            self.misses.extend(
                network
                    .layers
                    .iter()
                    .flatten()
                    .map(|origin| ((sought, traveller.network(*origin)), near_misses.clone())),
            );
        }
        self.networks[home] = network;
        best.map(|(.., target)| target)
    }

    /// The least travel to a goal by the fewest transits. `cross` is given each link on the way.
    fn shortest(
        &mut self,
        network: &Network,
        traveller: &Traveller,
        system: u32,
        goal: Option<Point>,
        cross: &mut dyn FnMut(&mut Self, u32),
    ) -> f64 {
        type Stop = (u32, Option<Point>, f64, Option<(u32, usize)>);
        let via = |map: &mut Self, (system, point, to_go, _): Stop, from| {
            to_go + point.map_or(0.0, |point| map.travel(system, from, point))
        };
        let mut stops: Vec<Stop> = Vec::with_capacity(8);
        stops.push((system, goal, 0.0, None));
        let mut layer = 0..1;
        while stops[layer.start].0 != traveller.system {
            for next in layer.clone() {
                for &link in &network.entries[&stops[next].0] {
                    let [(system, point), (_, arrival)] = self.ends(link);
                    let stop =
                        (system, Some(point), via(self, stops[next], arrival), Some((link, next)));
                    match stops[layer.end..]
                        .iter_mut()
                        .find(|known| known.3.is_some_and(|(known, _)| known == link))
                    {
                        Some(known) if stop.2 < known.2 => *known = stop,
                        Some(_) => {}
                        None => stops.push(stop),
                    }
                }
            }
            layer = layer.end..stops.len();
        }
        let totals = stops[layer].iter().map(|stop| (via(self, *stop, traveller.point), stop.3));
        let (total, first) =
            totals.reduce(|best, next| if next < best { next } else { best }).unwrap_or_default();
        std::iter::successors(first, |(_, next)| stops[*next].3)
            .for_each(|(link, _)| cross(self, link));
        total
    }

    /// Queues the way to what `nearest_elsewhere` has found.
    pub fn route(&mut self, traveller: &Traveller, target: &Target, queue: &mut Vec<Order>) {
        let home = traveller.network(traveller.system);
        let network = std::mem::take(&mut self.networks[home]);
        let mut from = traveller.point;
        self.shortest(&network, traveller, target.system, target.point, &mut |map, link| {
            let [(system, point), (_, arrival)] = map.ends(link);
            map.cross_system(system, from, point, queue);
            queue.push(Order { action: Action::Transit, target: link });
            from = arrival;
        });
        if let Some(point) = target.point {
            self.cross_system(target.system, from, point, queue);
        }
        self.networks[home] = network;
    }
}
