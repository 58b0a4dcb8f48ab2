//! The rows of a generated world, named as in the pack's schema.

use serde::Serialize;

#[derive(Default, Serialize)]
pub struct World {
    pub race: Vec<Race>,
    pub system: Vec<System>,
    pub body: Vec<Body>,
    pub jump_point: Vec<JumpPoint>,
    pub lagrange_point: Vec<LagrangePoint>,
    pub wreck: Vec<Wreck>,
    pub population: Vec<Population>,
    pub ship_class: Vec<ShipClass>,
    pub ship: Vec<Ship>,
    pub fleet: Vec<Fleet>,
}

#[derive(Serialize)]
pub struct Race {
    pub id: u32,
    pub name: String,
    pub npr: bool,
}

#[derive(Serialize)]
pub struct System {
    pub id: u32,
    pub name: String,
}

#[derive(Clone, Copy, Serialize)]
pub struct Orbit {
    pub orbit_radius: f64,
    pub orbit_period: f64,
    pub orbit_phase: f64,
}

#[derive(Serialize)]
pub struct Body {
    pub id: u32,
    pub name: String,
    pub system: u32,
    pub class: &'static str,
    pub radius: f64,
    pub capacity: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orbits: Option<u32>,
    #[serde(flatten)]
    pub orbit: Orbit,
    pub surveyed_by: Vec<u32>,
}

#[derive(Clone, Serialize)]
pub struct JumpPoint {
    pub id: u32,
    pub system: u32,
    pub x: f64,
    pub y: f64,
    pub link: u32,
    pub stabilised: bool,
    pub explored_by: Vec<u32>,
}

#[derive(Serialize)]
pub struct LagrangePoint {
    pub id: u32,
    pub system: u32,
    #[serde(flatten)]
    pub orbit: Orbit,
}

#[derive(Serialize)]
pub struct Wreck {
    pub id: u32,
    pub system: u32,
    pub x: f64,
    pub y: f64,
    pub tons: f64,
}

#[derive(Clone, Serialize)]
pub struct Population {
    pub id: u32,
    pub name: String,
    pub race: u32,
    pub body: u32,
    pub fuel: f64,
    pub msp: f64,
    pub spaceport: bool,
    pub colonists: f64,
    pub colonist_status: &'static str,
}

#[derive(Clone, Serialize)]
pub struct ShipClass {
    pub id: u32,
    pub max_speed: f64,
    pub fuel_capacity: f64,
    pub fuel_per_hour: f64,
    pub msp_capacity: f64,
    pub jump_drive: bool,
    pub geo_survey: f64,
    pub colonist_capacity: f64,
    pub salvage_rate: f64,
}

#[derive(Serialize)]
pub struct Ship {
    pub id: u32,
    pub fleet: u32,
    pub class: u32,
    pub fuel: f64,
    pub msp: f64,
}

#[derive(Serialize)]
pub struct Fleet {
    pub id: u32,
    pub name: String,
    pub race: u32,
    pub system: u32,
    pub x: f64,
    pub y: f64,
    pub standing: Vec<Rule>,
    pub conditional: Vec<Rule>,
    pub queue: Vec<Order>,
}

#[derive(Serialize)]
pub struct Rule {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<&'static str>,
    pub order: &'static str,
}

#[derive(Serialize)]
pub struct Order {
    pub action: &'static str,
    pub target: String,
}

impl Order {
    pub fn move_to(body: u32) -> Self {
        Self { action: "move_to_location", target: format!("body:{body}") }
    }

    /// The id of the target.
    pub fn body(&self) -> u32 {
        self.target.trim_start_matches("body:").parse().unwrap_or_default()
    }
}
