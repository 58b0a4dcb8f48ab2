//! The rules written by hand, as a game would: structs, indexes, and no undo.

mod map;

use std::fmt::Write;

use self::map::{Map, Point, Sought, Target, Traveller};
use crate::{
    Outcome, Peer, Result,
    generator::{Changes, RACES, ShipClass, World},
};

const SURVEY_RADII: [f64; 3] = [10e9, 12e9, 15e9];

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Move,
    Transit,
    Jump { exit: u32 },
    Survey,
    Refuel,
    Resupply,
}

#[derive(Clone, Copy)]
struct Order {
    action: Action,
    target: u32,
}

#[derive(Clone, Copy)]
enum Rule {
    SurveyFive,
    MoveToSurvey,
    Refuel,
    Resupply,
}

#[derive(Clone, Copy)]
enum Condition {
    Fuel(f64),
    Msp(f64),
}

struct Ship {
    class: u32,
    fuel: f64,
    msp: f64,
    overhaul_ends: f64,
    in_shipyard: bool,
}

#[derive(Default)]
struct Fleet {
    name: String,
    race: u32,
    system: u32,
    point: Point,
    ships: Vec<u32>,
    queue: Vec<Order>,
    standing: Vec<Rule>,
    conditional: Vec<(Condition, Rule)>,
    limit: usize,
    ignore_standing: bool,
    ignore_conditional: bool,
    civilian: bool,
    diverted: bool,
    cycle_moves: bool,
    redeployed: bool,
}

pub struct Game {
    map: Map,
    npr: Vec<bool>,
    classes: Vec<ShipClass>,
    ships: Vec<Ship>,
    fleets: Vec<Fleet>,
    /// For each body, the race of each fleet that has orders to survey it.
    claims: Vec<Vec<u32>>,
    /// By system and race.
    survey_done: Vec<bool>,
    events: Vec<String>,
}

impl Rule {
    fn named(key: &str) -> Self {
        match key {
            "survey_five_bodies" => Self::SurveyFive,
            "move_to_geosurvey_system" => Self::MoveToSurvey,
            "refuel_at_colony" => Self::Refuel,
            _ => Self::Resupply,
        }
    }

    fn description(self) -> &'static str {
        [
            "SV: Five System Bodies",
            "MV: Geosurvey System",
            "LG: Refuel at Colony",
            "LG: Resupply at Colony",
        ][self as usize]
    }
}

impl Game {
    pub fn new(world: &World) -> Self {
        let condition =
            |key| if key == Some("fuel_30") { Condition::Fuel(30.0) } else { Condition::Msp(20.0) };
        let fleets = world.fleet.iter().map(|fleet| Fleet {
            name: fleet.name.clone(),
            race: fleet.race - 1,
            system: fleet.system - 1,
            point: (fleet.x, fleet.y),
            queue: fleet
                .queue
                .iter()
                .map(|order| Order { action: Action::Move, target: order.body() - 1 })
                .collect(),
            standing: fleet.standing.iter().map(|rule| Rule::named(rule.order)).collect(),
            conditional: fleet
                .conditional
                .iter()
                .map(|rule| (condition(rule.when), Rule::named(rule.order)))
                .collect(),
            ..Fleet::default()
        });
        let mut fleets: Vec<_> = fleets.collect();
        world.ship.iter().for_each(|ship| fleets[ship.fleet as usize - 1].ships.push(ship.id - 1));
        let ships = world.ship.iter().map(|ship| Ship {
            class: ship.class - 1,
            fuel: ship.fuel,
            msp: ship.msp,
            overhaul_ends: 0.0,
            in_shipyard: false,
        });
        Self {
            map: Map::new(world),
            npr: world.race.iter().map(|race| race.npr).collect(),
            classes: world.ship_class.clone(),
            ships: ships.collect(),
            fleets,
            claims: vec![Vec::new(); world.body.len()],
            survey_done: vec![false; world.system.len() * RACES as usize],
            events: Vec::new(),
        }
    }

    fn ships<'a>(&'a self, fleet: &'a Fleet) -> impl Iterator<Item = (&'a Ship, &'a ShipClass)> {
        fleet
            .ships
            .iter()
            .map(|ship| &self.ships[*ship as usize])
            .map(|ship| (ship, &self.classes[ship.class as usize]))
    }

    fn in_service(&self, fleet: &Fleet) -> bool {
        let mut ships = fleet.ships.iter().map(|ship| &self.ships[*ship as usize]);
        !fleet.ships.is_empty()
            && ships.all(|ship| ship.overhaul_ends <= self.map.time && !ship.in_shipyard)
    }

    fn holds(&self, fleet: &Fleet, condition: Condition) -> bool {
        match condition {
            Condition::Fuel(percent) => self.ships(fleet).any(|(ship, class)| {
                class.fuel_capacity > 0.0 && ship.fuel * 100.0 <= class.fuel_capacity * percent
            }),
            Condition::Msp(percent) => self.ships(fleet).any(|(ship, class)| {
                class.msp_capacity > 0.0 && ship.msp * 100.0 <= class.msp_capacity * percent
            }),
        }
    }

    fn traveller(&self, fleet: &Fleet) -> Traveller {
        let can_jump = self.ships(fleet).any(|(_, class)| class.jump_drive);
        Traveller { race: fleet.race, can_jump, system: fleet.system, point: fleet.point }
    }

    fn clear_queue(&mut self, fleet: usize) {
        let fleet = &mut self.fleets[fleet];
        for order in fleet.queue.drain(..).filter(|order| order.action == Action::Survey) {
            let claims = &mut self.claims[order.target as usize];
            claims
                .iter()
                .position(|race| *race == fleet.race)
                .map(|index| claims.swap_remove(index));
        }
        fleet.diverted = false;
    }

    fn conditional_pass(&mut self) {
        for index in 0..self.fleets.len() {
            let fleet = &self.fleets[index];
            if fleet.diverted
                || fleet.conditional.is_empty()
                || fleet.ignore_conditional
                || !self.in_service(fleet)
            {
                continue;
            }
            let Some(&(_, rule)) =
                fleet.conditional.iter().find(|(condition, _)| self.holds(fleet, *condition))
            else {
                continue;
            };
            let saved = std::mem::take(&mut self.fleets[index].queue);
            let kept = self.run_rule(index, rule);
            let fleet = &mut self.fleets[index];
            if kept {
                (fleet.diverted, fleet.cycle_moves) = (true, false);
            } else {
                fleet.queue = saved;
            }
        }
    }

    fn standing_pass(&mut self) {
        for index in 0..self.fleets.len() {
            let fleet = &self.fleets[index];
            if fleet.standing.is_empty()
                || !fleet.queue.is_empty()
                || fleet.ignore_standing
                || !self.in_service(fleet)
            {
                continue;
            }
            let kept = (0..fleet.standing.len())
                .any(|rule| self.run_rule(index, self.fleets[index].standing[rule]));
            let fleet = &mut self.fleets[index];
            if kept {
                (fleet.diverted, fleet.cycle_moves) = (false, false);
            } else if !self.npr[fleet.race as usize] && !fleet.civilian {
                let mut text =
                    format!("{} is unable to carry out its standing orders: ", fleet.name);
                fleet
                    .standing
                    .iter()
                    .for_each(|rule| _ = write!(text, "{}    ", rule.description()));
                self.events.push(text);
            }
        }
        let npr = &self.npr;
        self.fleets.retain(|fleet| !(fleet.ships.is_empty() && npr[fleet.race as usize]));
    }

    fn run_rule(&mut self, index: usize, rule: Rule) -> bool {
        let kept = match rule {
            Rule::SurveyFive => return self.survey(index),
            Rule::MoveToSurvey => self.move_to_survey(index),
            Rule::Refuel => self.visit_colony(index, Sought::Fuel, Action::Refuel),
            Rule::Resupply => self.visit_colony(index, Sought::Supplies, Action::Resupply),
        };
        let fleet = &self.fleets[index];
        if !kept && !self.npr[fleet.race as usize] {
            let (name, order) = (&fleet.name, rule.description());
            self.events.push(format!("{name} is unable to carry out its standing order ({order}) as there is no suitable destination"));
        }
        kept
    }

    fn survey(&mut self, index: usize) -> bool {
        let fleet = &mut self.fleets[index];
        let (race, npr) = (fleet.race, self.npr[fleet.race as usize]);
        let mut from = fleet.point;
        for attempt in 0..5 {
            let unclaimed = |body: u32| !self.claims[body as usize].contains(&race);
            match self.map.nearest(Sought::Bodies, race, fleet.system, from, unclaimed) {
                Some((distance, body)) if distance < SURVEY_RADII[fleet.limit] => {
                    fleet.redeployed |= npr;
                    self.map.cross_system(fleet.system, from, body.point, &mut fleet.queue);
                    fleet.queue.push(Order { action: Action::Survey, target: body.id });
                    self.claims[body.id as usize].push(race);
                    from = body.point;
                }
                _ => {
                    self.survey_done[(fleet.system * RACES + race) as usize] = true;
                    if !(attempt == 0 && npr && fleet.limit < 2) {
                        break;
                    }
                    fleet.limit += 1;
                }
            }
        }
        !fleet.queue.is_empty()
    }

    fn move_to_survey(&mut self, index: usize) -> bool {
        let traveller = self.traveller(&self.fleets[index]);
        let open = |system: u32| !self.survey_done[(system * RACES + traveller.race) as usize];
        let Some(target) = self.map.nearest_elsewhere(Sought::Systems, &traveller, open) else {
            return false;
        };
        self.clear_queue(index);
        self.map.route(&traveller, &target, &mut self.fleets[index].queue);
        true
    }

    fn visit_colony(&mut self, index: usize, sought: Sought, action: Action) -> bool {
        let fleet = &self.fleets[index];
        let (system, point) = (fleet.system, fleet.point);
        let colony = match self.map.nearest(sought, fleet.race, system, point, |_| true) {
            Some((_, colony)) => {
                self.map.cross_system(system, point, colony.point, &mut self.fleets[index].queue);
                colony.id
            }
            None => {
                let traveller = self.traveller(fleet);
                let Some(target @ Target { id, .. }) =
                    self.map.nearest_elsewhere(sought, &traveller, |_| true)
                else {
                    return false;
                };
                self.clear_queue(index);
                self.map.route(&traveller, &target, &mut self.fleets[index].queue);
                id
            }
        };
        let fleet = &mut self.fleets[index];
        self.events.push(format!(
            "As per standing orders {} is moving to {}",
            fleet.name, self.map.colonies[colony as usize].name
        ));
        fleet.queue.push(Order { action, target: colony });
        true
    }
}

impl Peer for Game {
    fn change(&mut self, changes: &Changes) -> Result<()> {
        self.map.change(changes);
        changes.fuel.iter().for_each(|(ship, fuel)| self.ships[*ship as usize - 1].fuel = *fuel);
        for (fleet, bodies) in &changes.queues {
            self.clear_queue(*fleet as usize - 1);
            self.fleets[*fleet as usize - 1]
                .queue
                .extend(bodies.iter().map(|body| Order { action: Action::Move, target: body - 1 }));
        }
        Ok(())
    }

    fn run(&mut self, pass: &str) -> Result<()> {
        if pass == "conditional" {
            self.conditional_pass()
        } else {
            self.standing_pass()
        }
        Ok(())
    }

    fn outcome(&mut self) -> Result<Outcome> {
        let describe = |order: &Order| {
            let (action, exit) = match order.action {
                Action::Move => ("move_to_location", 0),
                Action::Transit => ("standard_transit", 0),
                Action::Jump { exit } => ("lagrange_jump", exit + 1),
                Action::Survey => ("geological_survey", 0),
                Action::Refuel => ("refuel_from_colony", 0),
                Action::Resupply => ("resupply_from_colony", 0),
            };
            (action.into(), order.target + 1, exit)
        };
        Ok((
            self.fleets.iter().map(|fleet| fleet.queue.iter().map(describe).collect()).collect(),
            std::mem::take(&mut self.events),
        ))
    }
}
