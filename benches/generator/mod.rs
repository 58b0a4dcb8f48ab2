//! Seeded worlds for the `aurora` pack, in the proportions of a long game.
//!
//! The rows serialise as a world file. Ids count from 1, so a row's id is its index plus one.
#![allow(dead_code, reason = "each program that includes this uses a part of it")]

mod rows;
mod samples;

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

#[allow(unused_imports, reason = "the same")]
pub use self::{rows::*, samples::*};

pub const RACES: u32 = 4;
pub const DAY: f64 = 86_400.0;

const AU: f64 = 1.496e8;
const BODIES_PER_SYSTEM: u32 = 60;
const PLANETS: u32 = 6;
const MOONS: u32 = 18;

#[derive(Clone, Copy, Debug)]
pub struct Size {
    pub systems: u32,
    pub colonies: u32,
    pub fleets: u32,
}

pub const SIZES: [(&str, Size); 3] = [
    ("small", Size { systems: 1, colonies: 4, fleets: 10 }),
    ("late", Size { systems: 500, colonies: 350, fleets: 2_000 }),
    ("huge", Size { systems: 5_000, colonies: 3_500, fleets: 20_000 }),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Workload {
    /// Every fleet has orders and two conditional rules, and one in twenty is low on fuel.
    Conditional,
    /// Every fleet is an idle surveyor, in a system that is half surveyed.
    Survey,
    /// Every fleet is idle, and what it wants is in another system.
    Routing,
    /// Every fleet is an idle surveyor, and every body is surveyed.
    Exhausted,
    /// Every fleet is under way, too slowly to arrive.
    Cruising,
    /// Surveyors, colony ships, salvagers and patrols, to be played for any length of time.
    Campaign,
}

pub const WORKLOADS: [(&str, Workload); 6] = [
    ("conditional", Workload::Conditional),
    ("survey", Workload::Survey),
    ("routing", Workload::Routing),
    ("exhausted", Workload::Exhausted),
    ("cruising", Workload::Cruising),
    ("campaign", Workload::Campaign),
];

pub fn named<T: Copy>(table: &[(&str, T)], name: &str) -> Result<T, String> {
    let names = || table.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
    table
        .iter()
        .find(|(known, _)| *known == name)
        .map(|(_, value)| *value)
        .ok_or_else(|| format!("`{name}` is not one of {}", names()))
}

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// From 0 up to but not including `count`.
    pub fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(count)) >> 32) as u32
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    /// A whole number, so that it reads the same in every language.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        (low + (high - low) * f64::from(self.0.next_u32()) / f64::from(u32::MAX)).round()
    }

    fn orbit(&mut self, radius: f64, period: f64) -> Orbit {
        Orbit {
            orbit_radius: radius,
            orbit_period: period.round(),
            orbit_phase: self.between(0.0, 360.0),
        }
    }

    fn solar_orbit(&mut self, nearest: f64, farthest: f64) -> Orbit {
        let radius = self.between(nearest * AU, farthest * AU);
        self.orbit(radius, (radius / AU) * (radius / AU).sqrt() * 365.0 * DAY)
    }

    pub fn body_in(&mut self, system: u32) -> u32 {
        (system - 1) * BODIES_PER_SYSTEM + 1 + self.below(BODIES_PER_SYSTEM)
    }
}

pub fn generate(size: Size, workload: Workload, seed: u64) -> World {
    let mut builder = Builder { size, workload, dice: Dice::new(seed), world: World::default() };
    builder.world.race = (1..=RACES)
        .map(|id| Race { id, name: format!("Race {id}"), npr: id > RACES / 2 })
        .collect();
    (1..=size.systems).for_each(|id| builder.system(id));
    (1..=size.colonies).for_each(|id| builder.colony(id));
    (1..=24).for_each(|id| builder.class(id));
    let mut has_colony = vec![false; size.systems as usize + 1];
    builder.world.population.iter().for_each(|colony| {
        has_colony[builder.world.body[colony.body as usize - 1].system as usize] = true
    });
    (1..=size.fleets).for_each(|id| builder.fleet(id, &has_colony));
    builder.world
}

struct Builder {
    size: Size,
    workload: Workload,
    dice: Dice,
    world: World,
}

impl Builder {
    /// When routing, only every tenth system has anything left to survey.
    fn is_frontier(&self, system: u32) -> bool {
        self.workload != Workload::Routing || system.is_multiple_of(10)
    }

    fn system(&mut self, system: u32) {
        self.world.system.push(System { id: system, name: format!("System {system}") });
        let first = self.world.body.len() as u32 + 1;
        let open = self.is_frontier(system) && self.workload != Workload::Exhausted;
        let dice = &mut self.dice;
        for index in 0..BODIES_PER_SYSTEM {
            let (class, radius, orbits, orbit) = if index < PLANETS {
                ("planet", dice.between(2e3, 9e3), None, dice.solar_orbit(0.4, 30.0))
            } else if index < PLANETS + MOONS {
                let (radius, period) = (dice.between(1e5, 2e6), dice.between(DAY, 40.0 * DAY));
                (
                    "moon",
                    dice.between(100.0, 2e3),
                    Some(first + dice.below(PLANETS)),
                    dice.orbit(radius, period),
                )
            } else {
                ("asteroid", dice.between(5.0, 300.0), None, dice.solar_orbit(2.0, 20.0))
            };
            let surveyed_by = (1..=RACES).filter(|_| !open || dice.chance(50)).collect();
            let name = format!("Body {}", first + index);
            self.world.body.push(Body {
                id: first + index,
                name,
                system,
                class,
                radius,
                orbits,
                orbit,
                surveyed_by,
                capacity: 1e10,
            });
        }
        for _ in 0..if dice.chance(25) { 3 } else { 0 } {
            let id = self.world.lagrange_point.len() as u32 + 1;
            self.world.lagrange_point.push(LagrangePoint {
                id,
                system,
                orbit: dice.solar_orbit(4.0, 30.0),
            });
        }
        if self.workload == Workload::Campaign && dice.chance(60) {
            let (id, x, y) = (
                self.world.wreck.len() as u32 + 1,
                dice.between(-2e9, 2e9),
                dice.between(-2e9, 2e9),
            );
            self.world.wreck.push(Wreck { id, system, x, y, tons: dice.between(2e3, 3e4) });
        }

        // Each system is joined to one found shortly before it, and a third of them to a second.
        let links = if system == 1 { 0 } else { 1 + u32::from(dice.chance(34)) };
        for _ in 0..links {
            let (other, stabilised) =
                (system - 1 - dice.below((system - 1).min(30)), dice.chance(85));
            let first = self.world.jump_point.len() as u32 + 1;
            for (id, system, link) in [(first, system, first + 1), (first + 1, other, first)] {
                let (x, y) = (dice.between(-3e9, 3e9), dice.between(-3e9, 3e9));
                self.world.jump_point.push(JumpPoint {
                    id,
                    system,
                    x,
                    y,
                    link,
                    stabilised,
                    explored_by: (1..=RACES).collect(),
                });
            }
        }
    }

    /// Each race lives in a run of neighbouring systems.
    fn system_of(&mut self, race: u32) -> u32 {
        let share = self.size.systems.div_ceil(RACES);
        ((race - 1) * share + 1 + self.dice.below(share)).min(self.size.systems)
    }

    fn colony(&mut self, id: u32) {
        let race = 1 + id % RACES;
        let system = self.system_of(race);
        let dice = &mut self.dice;
        let (is_source, spaceport) = (dice.chance(30), id <= RACES || dice.chance(80));
        self.world.population.push(Population {
            id,
            name: format!("Colony {id}"),
            race,
            body: dice.body_in(system),
            fuel: 1e9,
            msp: 1e6,
            spaceport,
            colonists: if is_source { 1e9 } else { 1e6 },
            colonist_status: if is_source { "source" } else { "destination" },
        });
    }

    fn class(&mut self, id: u32) {
        let dice = &mut self.dice;
        self.world.ship_class.push(ShipClass {
            id,
            max_speed: if self.workload == Workload::Cruising {
                1.0
            } else {
                dice.between(2e3, 6e3)
            },
            fuel_capacity: dice.between(5.0, 20.0) * 1e5,
            fuel_per_hour: dice.between(20.0, 80.0),
            msp_capacity: dice.between(0.0, 9.0) * 100.0,
            jump_drive: id.is_multiple_of(6),
            geo_survey: 0.25,
            colonist_capacity: 10_000.0,
            salvage_rate: 100.0,
        });
    }

    fn fleet(&mut self, id: u32, has_colony: &[bool]) {
        let race = 1 + id % RACES;
        let mut system = self.system_of(race);
        while self.workload == Workload::Routing
            && self.size.systems > 1
            && (self.is_frontier(system) || has_colony[system as usize])
        {
            system = self.system_of(race);
        }
        let dice = &mut self.dice;
        for _ in 0..=dice.below(20) {
            let class = &self.world.ship_class[dice.below(24) as usize];
            let (fuel, msp) =
                (dice.between(0.5 * class.fuel_capacity, class.fuel_capacity), class.msp_capacity);
            self.world.ship.push(Ship {
                id: self.world.ship.len() as u32 + 1,
                fleet: id,
                class: class.id,
                fuel,
                msp,
            });
        }

        let surveyor = ["survey_five_bodies", "move_to_geosurvey_system"];
        let (standing, has_conditions): (&[&str], _) = match self.workload {
            Workload::Conditional | Workload::Cruising => (&surveyor, true),
            Workload::Routing if dice.chance(50) => (&["refuel_at_colony"], false),
            Workload::Survey | Workload::Routing | Workload::Exhausted => (&surveyor, false),
            Workload::Campaign => match dice.below(10) {
                0..4 => (&surveyor, true),
                4..7 => (&["load_colonists", "unload_colonists"], true),
                7 => (&["salvage_nearest_wreck"], true),
                _ => (&["investigate_point_of_interest", "move_to_rendezvous"], true),
            },
        };
        let conditions = [("fuel_30", "refuel_at_colony"), ("msp_20", "resupply_at_colony")];
        let busy = matches!(self.workload, Workload::Conditional | Workload::Cruising);
        self.world.fleet.push(Fleet {
            id,
            name: format!("Fleet {id}"),
            race,
            system,
            x: dice.between(-2e9, 2e9),
            y: dice.between(-2e9, 2e9),
            standing: standing.iter().map(|order| Rule { when: None, order }).collect(),
            conditional: conditions
                .iter()
                .filter(|_| has_conditions)
                .map(|(when, order)| Rule { when: Some(when), order })
                .collect(),
            queue: (0..if busy { 1 + dice.below(3) } else { 0 })
                .map(|_| Order::move_to(dice.body_in(system)))
                .collect(),
        });
    }
}
