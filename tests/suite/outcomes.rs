//! A run measures what the pack declares, and flags those that get nowhere.

use watchbill::{Runtime, increments, tools::Summary};

use crate::support::{DAY, Folder, assert_error, aurora, games, modded};

/// The scout makes 86.4m km and burns 24 litres a day. Its target is 11.57 days out.
///
/// It sets out on day 1. If it turns back at 95%, it does so on day 4 and is home on day 7. It
/// refuels, sets out again on day 8, and so on every seven days.
pub const SCOUT: &str = r#"(
    race: [(id: 1)],
    system: [(id: 1)],
    body: [(id: 1, name: "Earth", system: 1, surveyed_by: [1]), (id: 2, name: "Far", system: 1, x: 1e9)],
    population: [(id: 1, race: 1, body: 1, fuel: 1e6, refuelling_station: true)],
    ship_class: [(id: 1, max_speed: 1000, fuel_capacity: 1000, fuel_per_hour: 1, geo_survey: 1)],
    ship: [(id: 1, fleet: 1, class: 1, fuel: 1000)],
    fleet: [(id: 1, name: "Scout", race: 1, system: 1, standing: [(order: 4)], conditional: [(when: "fuel_30", order: 33)])],
)"#;

fn play(mut game: Runtime, world: &str, days: u32) -> Summary {
    game.load_text("world.ron", world).unwrap();
    let mut summary = Summary::with_series(&game);
    for _ in 0..days {
        let records = game.advance(DAY).unwrap();
        summary.add(&game, records);
    }
    summary.finish(&game);
    summary
}

fn timid() -> String {
    SCOUT.replace("order: 33", "when_params: (percent: 95), order: 33")
}

/// To two decimals.
fn values(summary: &Summary) -> Vec<f64> {
    summary
        .outcomes
        .iter()
        .map(|outcome| (outcome.value.unwrap() * 100.0).round() / 100.0)
        .collect()
}

#[test]
fn the_four_outcomes_of_aurora() {
    // Surveyed, burnt, idle and stranded. The trip is 277.78 hours of the 20 days.
    assert_eq!(values(&play(aurora(), SCOUT, 20)), [1.0, 277.78, 8.43, 0.0]);
    // Fuel that is taken on hides none that was burnt: it flies on 17 days.
    assert_eq!(values(&play(aurora(), &timid(), 20)), [0.0, 408.0, 3.0, 0.0]);

    let dry = SCOUT
        .replace("fuel: 1000)", "fuel: 36)")
        .replace("race: 1, system: 1,", "race: 1, system: 1, ignore_conditional: true,");
    let summary = play(aurora(), &dry, 4);
    assert_eq!(values(&summary), [0.0, 36.0, 2.5, 1.0]);
    assert_eq!(summary.times, [0.0, DAY, 2.0 * DAY, 3.0 * DAY, 4.0 * DAY]);
    let burnt = summary.outcomes[1].series.iter().map(|litres| litres.unwrap().round());
    assert_eq!(Vec::from_iter(burnt), [0.0, 0.0, 24.0, 36.0, 36.0]);
}

#[test]
fn a_mod_declares_its_own() {
    let rows = r#"{
        "last": (script: "day", params: (scale: 1)),
        "gain": (like: "last", measure: "change"),
        "sum": (like: "last", measure: "sum"),
        "timed": (like: "sum", over: "time", params: (scale: 0.001)),
        "broken": (script: "nan"),
    }"#;
    let game = modded(&[
        ("catalogues/outcomes.ron", rows),
        ("rules/day.rhai", "(10 + now() / 86400) * params.scale"),
        ("rules/nan.rhai", "1.0 / (now() - now())"),
    ]);
    let mut summary = play(game, SCOUT, 2);
    assert_eq!(summary.outcomes.pop().unwrap().value, None);
    assert_eq!(values(&summary)[4..], [12.0, 2.0, 23.0, 1987.2]);
    assert_eq!(
        Vec::from_iter(summary.faults().map(|fault| &*fault.fault.during)),
        ["the outcome `broken`"]
    );
}

#[test]
fn a_mistaken_row_is_placed() {
    for (row, cause, underlined) in [
        (r#"script: "one", each: "flet""#, "did you mean `fleet`", "flet"),
        (r#"script: "one", over: "time""#, "only for an outcome with", "time"),
        (r#"script: "one", each: "ship", measure: "sum", over: "idle""#, "carries out", "idle"),
    ] {
        let rows = format!(r#"{{"own": ({row})}}"#);
        let folder =
            Folder::with_mod(&[("catalogues/outcomes.ron", &rows), ("rules/one.rhai", "1")]);
        assert_error(&folder.runtime().err().unwrap(), cause, underlined);
    }
}

#[test]
fn a_goal_given_up_three_times_is_a_flip() {
    assert_eq!(play(aurora(), &timid(), 18).flips, []);
    let [flip] = &play(aurora(), &timid(), 19).flips[..] else { panic!() };
    assert_eq!((&*flip.name, flip.target.as_deref()), ("Scout", Some("Far")));
    assert_eq!((&*flip.order, &*flip.called_off_by), ("survey_nearest_body", "refuel_at_colony"));
    assert_eq!((flip.times, flip.first, flip.last), (3, 4.0 * DAY, 18.0 * DAY));

    let folder = Folder::new(&[("world.ron", &timid())]);
    let text = folder.run(&["run", "world.ron", "--for", "20d"]).stdout;
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    assert!(text.contains("Fuel burnt 408 Days idle 3 "), "{text}");
    assert!(
        text.contains("Scout survey_nearest_body geological_survey Far refuel_at_colony 3 4-18"),
        "{text}"
    );
}

#[test]
fn a_round_trip_that_does_its_work_is_no_flip() {
    // It reaches its first target in two days, and is called home from the rest on the third.
    let game = modded(&[
        ("catalogues/orders.ron", r#"{"patrol": (script: "patrol")}"#),
        (
            "rules/patrol.rhai",
            r#"for id in [2, 1, 2] { fleet.enqueue("move_to_location", get("body", id)); } true"#,
        ),
    ]);
    let summary =
        play(game, &timid().replace("1e9", "1.7e8").replace("order: 4", "order: \"patrol\""), 30);
    assert!(summary.entities().all(|fleet| fleet.diversions > 3));
    assert_eq!(summary.flips, []);
}

#[test]
fn every_demo_has_outcomes_and_no_flip() {
    for (name, mut game) in games() {
        game.load_demo().unwrap();
        let mut summary = Summary::new(&game);
        for seconds in increments(game.packs().run_for(), game.packs().step()).unwrap() {
            let records = game.advance(seconds).unwrap();
            summary.add(&game, records);
        }
        summary.finish(&game);
        assert!(values(&summary).iter().filter(|value| **value > 0.0).count() >= 3, "{name}");
        assert_eq!(summary.flips, [], "{name}");
    }
}
