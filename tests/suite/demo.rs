//! The `aurora` pack's demo.

use watchbill::{Happening, Value};

use crate::support::{DAY, aurora, faults};

#[test]
fn a_year_of_the_demo_shows_the_orders_at_work() {
    let mut game = aurora();
    assert!(game.load_demo().unwrap().is_empty());
    let records: Vec<_> = (0..365).flat_map(|_| game.advance(DAY).unwrap()).collect();
    assert_eq!(faults(&records), [] as [&watchbill::Fault; 0]);

    let done = |fleet: &str| -> Vec<String> {
        let fleet = Some(game.find("fleet", fleet).unwrap());
        let finished = records.iter().filter(|record| record.entity == fleet).filter_map(
            |record| match &record.what {
                Happening::Finished { action, target, failure } => {
                    assert_eq!(*failure, None);
                    Some(format!("{action} {}", target.as_deref().unwrap_or_default()))
                }
                _ => None,
            },
        );
        finished.collect()
    };
    let survey = done("Survey 1");
    let refuel = survey.iter().position(|order| order.starts_with("refuel_from_colony")).unwrap();
    assert!(
        survey[refuel..]
            .iter()
            .any(|order| order.starts_with("move_to_location Survey 1 Waypoint")),
        "{survey:?}"
    );
    for (fleet, action) in [
        ("Survey 2", "standard_transit"),
        ("Survey 3", "refuel_from_stationary_tankers Tanker"),
        ("Harvester", "transfer_fuel_to_colony Earth"),
        ("Colony Fleet", "unload_colonists New Canton"),
        ("Meridian Star", "unload_colonists"),
        ("Salvage Group", "salvage Alien hulk"),
    ] {
        assert!(
            done(fleet).iter().any(|order| order.starts_with(action)),
            "{fleet} never did {action}"
        );
    }

    for body in game.all("body").unwrap() {
        assert_ne!(
            game.get(body, "surveyed_by").unwrap(),
            Value::from(Vec::new()),
            "{}",
            game.label(body)
        );
    }
    for fleet in game.all("fleet").unwrap() {
        assert_eq!(game.get(fleet, "out_of_fuel").unwrap(), false.into(), "{}", game.label(fleet));
    }
    let people = |kind| -> f64 {
        game.all(kind)
            .unwrap()
            .iter()
            .map(|each| game.get(*each, "colonists").unwrap().as_float().unwrap())
            .sum()
    };
    assert_eq!(people("population") + people("ship"), 2_000_260_000.0);
}
