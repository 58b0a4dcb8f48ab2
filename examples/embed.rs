//! A game that owns its ships and its loop, and asks Watchbill only what each should do next.
//!
//! `cargo run --example embed --no-default-features`

use watchbill::{Entity, Happening, Loader, Result, Runtime};

const DAY: f64 = 86_400.0;

const WORLD: &str = r#"(
    race: [(id: 1)],
    system: [(id: 1)],
    body: [(id: 1, name: "Earth", surveyed_by: [1]), (id: 2, name: "Mars", x: 8e7), (id: 3, name: "Ceres", x: 3e8)],
    population: [(id: 1, race: 1, body: "Earth", fuel: 1e6, spaceport: true)],
    ship_class: [(id: 1, fuel_capacity: 100, geo_survey: 1)],
    ship: [(id: 1, fleet: 1, class: 1)],
    fleet: [(
        id: 1, name: "Scout", race: 1,
        standing: [(order: "survey_nearest_body")],
        conditional: [(when: "fuel_30", order: "refuel_at_colony")],
    )],
)"#;

fn main() -> Result<()> {
    let mut rules = Runtime::new(Loader::new().pack("aurora").load()?)?;
    rules.load_text("world.ron", WORLD)?;
    rules.skip_step("movement")?;
    let (fleet, ship, race) =
        (rules.find("fleet", 1)?, rules.find("ship", 1)?, rules.find("race", 1)?);
    let tank = rules.field::<f64>("ship", "fuel")?;
    let position = rules.field::<Option<Entity>>("fleet", "orbits")?;

    // The game's own state: each trip takes a day, and 75 litres.
    let mut fuel = 100.0;
    for day in 1..=4 {
        rules.write(ship, &tank, fuel)?;
        for record in rules.advance(DAY)? {
            match record.what {
                Happening::Event { text, .. } => println!("day {day}: {text}"),
                Happening::Fault(fault) => eprintln!("{}", fault.to_error()),
                _ => {}
            }
        }
        let Some(order) = rules.queue(fleet)?.into_iter().next() else { continue };
        let Some(target) = order.target else { continue };
        println!("day {day}: {} at {}", order.action, rules.label(target));
        if &*order.action == "geological_survey" {
            fuel -= 75.0;
            rules.write(fleet, &position, Some(target))?;
            rules.set(target, "surveyed_by", vec![race.into()])?;
        } else {
            fuel = 100.0;
        }
        rules.complete_order(fleet)?;
    }
    Ok(())
}
