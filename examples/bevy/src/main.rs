//! A headless `bevy_ecs` game that owns its ships and moves them itself. Watchbill holds a mirror
//! of what the rules read, and says where each ship should go.

mod rules;

use bevy_ecs::prelude::*;

use self::rules::{Mirror, Rules};

const DAY: f64 = 86_400.0;
/// In km/s.
const SPEED: f64 = 2_000.0;
const TANK: f64 = 1_000.0;
const LITRES_PER_KM: f64 = 2e-7;

#[derive(Component, Clone, Copy)]
struct Position(f64, f64);

#[derive(Component)]
struct Fuel(f64);

#[derive(Component)]
struct Unsurveyed;

/// The order that a ship is carrying out.
#[derive(Component)]
struct Course {
    to: Entity,
    task: Task,
}

#[derive(Clone, Copy)]
enum Task {
    Survey,
    Refuel,
}

fn main() -> Result {
    let mut world = World::new();
    let mut rules = Rules::new()?;
    rules.add_depot(world.spawn(Position(0.0, 0.0)))?;
    for index in 1..=24 {
        let (distance, angle) = (2e8 + 1e7 * f64::from(index), 2.4 * f64::from(index));
        let position = Position(distance * angle.cos(), distance * angle.sin());
        rules.add_body(world.spawn((position, Unsurveyed)), &format!("Body {index}"))?;
    }
    for name in ["Beagle", "Challenger"] {
        rules.add_ship(world.spawn((Position(0.0, 0.0), Fuel(TANK / 2.0))), name)?;
    }
    world.insert_resource(rules);

    let mut day = Schedule::default();
    day.add_systems((rules::mirror, rules::decide, fly).chain());
    for days in 1..=100 {
        day.run(&mut world);
        if world.query::<&Unsurveyed>().iter(&world).next().is_none() {
            println!("everything is surveyed after {days} days");
            return Ok(());
        }
    }
    Err("the survey did not finish".into())
}

fn fly(
    mut commands: Commands,
    mut rules: ResMut<Rules>,
    mut ships: Query<(Entity, &Mirror, &Course, &mut Position, &mut Fuel)>,
    places: Query<(&Position, &Mirror), Without<Fuel>>,
) -> Result {
    for (ship, fleet, course, mut at, mut fuel) in &mut ships {
        let (&to, place) = places.get(course.to)?;
        let gap = (to.0 - at.0).hypot(to.1 - at.1);
        let flown = gap.min(SPEED * DAY).min(fuel.0 / LITRES_PER_KM);
        fuel.0 = (fuel.0 - flown * LITRES_PER_KM).max(0.0);
        if flown < gap {
            *at = Position(at.0 + (to.0 - at.0) * flown / gap, at.1 + (to.1 - at.1) * flown / gap);
            continue;
        }
        *at = to;
        match course.task {
            Task::Refuel => fuel.0 = TANK,
            Task::Survey => {
                commands.entity(course.to).remove::<Unsurveyed>();
                rules.surveyed(place)?;
            }
        }
        commands.entity(ship).remove::<Course>();
        rules.arrived(fleet)?;
    }
    Ok(())
}
