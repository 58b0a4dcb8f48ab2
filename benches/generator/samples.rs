//! How a world changes between the samples of a benchmark, so that no cache outlives its inputs.

use serde::Serialize;
use watchbill::{Result, Runtime, Value};

use super::{DAY, Dice, RACES, Workload, World};

#[derive(Serialize)]
pub struct Changes {
    pub time: f64,
    /// A ship, and its fuel.
    pub fuel: Vec<(u32, f64)>,
    /// A fleet, and the bodies that it is to move to in place of its orders.
    pub queues: Vec<(u32, Vec<u32>)>,
    /// A body, and the races that have surveyed it.
    pub surveyed: Vec<(u32, Vec<u32>)>,
    /// A colony, and its fuel.
    pub stocks: Vec<(u32, f64)>,
}

pub struct Sampler<'a> {
    world: &'a World,
    workload: Workload,
    dice: Dice,
    time: f64,
    /// The ships that were low on fuel last time, by index.
    low: Vec<usize>,
}

impl<'a> Sampler<'a> {
    pub fn new(world: &'a World, workload: Workload, seed: u64) -> Self {
        Self { world, workload, dice: Dice::new(seed), time: 0.0, low: Vec::new() }
    }

    /// The step of the schedule that the workload times.
    pub fn pass(&self) -> &'static str {
        if self.workload == Workload::Conditional { "conditional" } else { "standing" }
    }

    /// A day passes, fleets are reset, every colony's stock changes, and so does a survey in every system.
    pub fn next(&mut self) -> Changes {
        let (world, dice) = (self.world, &mut self.dice);
        self.time += DAY;
        let stocks = world.population.iter().map(|colony| (colony.id, 1e9 + self.time)).collect();
        let mut changes = Changes {
            time: self.time,
            fuel: Vec::new(),
            queues: Vec::new(),
            surveyed: Vec::new(),
            stocks,
        };
        if self.workload == Workload::Conditional {
            for ship in self.low.drain(..).map(|index| &world.ship[index]) {
                changes.fuel.push((ship.id, ship.fuel));
                changes.queues.push((
                    ship.fleet,
                    world.fleet[ship.fleet as usize - 1]
                        .queue
                        .iter()
                        .map(|order| order.body())
                        .collect(),
                ));
            }
            for ships in world.ship.chunk_by(|one, other| one.fleet == other.fleet) {
                if dice.chance(5) {
                    let ship = &ships[dice.below(ships.len() as u32) as usize];
                    self.low.push(ship.id as usize - 1);
                    changes.fuel.push((ship.id, ship.fuel / 10.0));
                }
            }
        } else {
            changes.queues.extend(world.fleet.iter().map(|fleet| (fleet.id, Vec::new())));
        }
        for system in &world.system {
            let body = &world.body[dice.body_in(system.id) as usize - 1];
            // No body lists a race twice, so this is sure to be a change.
            changes.surveyed.push((body.id, vec![1, 1]));
            let races = match self.workload {
                Workload::Survey => (1..=RACES).filter(|_| dice.chance(50)).collect(),
                _ => body.surveyed_by.clone(),
            };
            changes.surveyed.push((body.id, races));
        }
        changes
    }
}

impl Changes {
    pub fn apply(&self, game: &mut Runtime) -> Result<()> {
        game.set_time(self.time)?;
        let mut set =
            |kind, id: u32, field, value: Value| game.set(game.find(kind, id)?, field, value);
        let order = |body| {
            Value::map([
                ("action", "move_to_location".into()),
                ("target", format!("body:{body}").into()),
            ])
        };
        self.fuel.iter().try_for_each(|(ship, fuel)| set("ship", *ship, "fuel", (*fuel).into()))?;
        self.stocks
            .iter()
            .try_for_each(|(colony, fuel)| set("population", *colony, "fuel", (*fuel).into()))?;
        self.queues.iter().try_for_each(|(fleet, bodies)| {
            set("fleet", *fleet, "queue", bodies.iter().map(order).collect())
        })?;
        self.surveyed.iter().try_for_each(|(body, races)| {
            set("body", *body, "surveyed_by", races.iter().copied().collect())
        })
    }
}

impl World {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// The built-in pack, with this world loaded.
    pub fn runtime(&self) -> Result<Runtime> {
        let mut game = Runtime::new(watchbill::Loader::new().load()?)?;
        game.load_text("generated.json", &self.to_json())?;
        Ok(game)
    }
}
