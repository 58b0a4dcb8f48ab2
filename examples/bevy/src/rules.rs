//! All that the game knows of Watchbill.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
};

use bevy_ecs::prelude::*;
use watchbill::{Field, Happening, Loader, Runtime, Value};

use crate::{Course, DAY, Fuel, Position, TANK, Task};

/// What an entity of the game is in the rules' world.
#[derive(Component)]
pub struct Mirror(watchbill::Entity);

/// A ship is mirrored as a fleet of one.
#[derive(Component)]
pub struct Hull(watchbill::Entity);

#[derive(Resource)]
pub struct Rules {
    /// A runtime is `Send`, and a resource must be `Sync` too.
    runtime: Mutex<Runtime>,
    fields: [Field<f64>; 3],
    ours: HashMap<watchbill::Entity, Entity>,
}

impl Rules {
    pub fn new() -> Result<Self> {
        let mut runtime = Runtime::new(Loader::new().pack("aurora").load()?)?;
        runtime.skip_step("movement")?;
        runtime.create("race", &Value::map([]))?;
        runtime.create("system", &Value::map([]))?;
        runtime.create(
            "ship_class",
            &Value::map([("fuel_capacity", TANK.into()), ("geo_survey", 1.into())]),
        )?;
        let fields = [
            runtime.field("fleet", "x")?,
            runtime.field("fleet", "y")?,
            runtime.field("ship", "fuel")?,
        ];
        Ok(Self { runtime: Mutex::new(runtime), fields, ours: HashMap::new() })
    }

    fn runtime(&mut self) -> &mut Runtime {
        self.runtime.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn pair(
        &mut self,
        ours: &mut EntityWorldMut,
        kind: &str,
        fields: Value,
    ) -> Result<watchbill::Entity> {
        let theirs = self.runtime().create(kind, &fields)?;
        self.ours.insert(theirs, ours.insert(Mirror(theirs)).id());
        Ok(theirs)
    }

    pub fn add_body(&mut self, mut body: EntityWorldMut, name: &str) -> Result {
        let &Position(x, y) = body.get().ok_or("a body needs a position")?;
        let fields = Value::map([("name", name.into()), ("x", x.into()), ("y", y.into())]);
        self.pair(&mut body, "body", fields).map(drop)
    }

    pub fn add_depot(&mut self, mut depot: EntityWorldMut) -> Result {
        let body = Value::map([("name", "Depot".into()), ("fixed", true.into())]);
        let body = self.runtime().create("body", &body)?;
        let fields = [
            ("race", 1.into()),
            ("body", body.into()),
            ("fuel", 1e9.into()),
            ("spaceport", true.into()),
        ];
        self.pair(&mut depot, "population", Value::map(fields)).map(drop)
    }

    pub fn add_ship(&mut self, mut ship: EntityWorldMut, name: &str) -> Result {
        let survey = Value::map([("order", "survey_nearest_body".into())]);
        let refuel = Value::map([("when", "fuel_30".into()), ("order", "refuel_at_colony".into())]);
        let fields = [
            ("name", name.into()),
            ("race", 1.into()),
            ("standing", vec![survey].into()),
            ("conditional", vec![refuel].into()),
        ];
        let fleet = self.pair(&mut ship, "fleet", Value::map(fields))?;
        let hull = Value::map([("fleet", fleet.into()), ("class", 1.into())]);
        ship.insert(Hull(self.runtime().create("ship", &hull)?));
        Ok(())
    }

    pub fn surveyed(&mut self, body: &Mirror) -> Result {
        Ok(self.runtime().set(body.0, "surveyed_by", vec![Value::Int(1)])?)
    }

    pub fn arrived(&mut self, fleet: &Mirror) -> Result {
        Ok(self.runtime().complete_order(fleet.0).map(drop)?)
    }
}

/// Writes what has changed into the rules' world.
pub fn mirror(
    mut rules: ResMut<Rules>,
    ships: Query<(&Mirror, &Hull, &Position, &Fuel), Changed<Position>>,
) -> Result {
    let [x, y, litres] = rules.fields.clone();
    for (fleet, hull, position, fuel) in &ships {
        rules.runtime().write(fleet.0, &x, position.0)?;
        rules.runtime().write(fleet.0, &y, position.1)?;
        rules.runtime().write(hull.0, &litres, fuel.0)?;
    }
    Ok(())
}

/// Runs the rules, and gives a course to each ship whose orders have changed.
pub fn decide(mut commands: Commands, mut rules: ResMut<Rules>) -> Result {
    for record in rules.runtime().advance(DAY)? {
        match record.what {
            Happening::Event { text, .. } => println!("day {}: {text}", record.time / DAY),
            Happening::Fault(fault) => return Err(fault.to_error().into()),
            _ => {}
        }
    }
    for fleet in rules.runtime().changed_queues() {
        let order = rules.runtime().queue(fleet)?.into_iter().next();
        let mut ship = commands.entity(rules.ours[&fleet]);
        match order.and_then(|order| Some((order.action, rules.ours[&order.target?]))) {
            Some((action, to)) if &*action == "geological_survey" => {
                ship.insert(Course { to, task: Task::Survey })
            }
            Some((_, to)) => ship.insert(Course { to, task: Task::Refuel }),
            None => ship.remove::<Course>(),
        };
    }
    Ok(())
}
