//! How a mod's files lie over those of the packs before it.

mod conflicts;
mod labels;
mod relative;

use serde_json::json;
use watchbill::{Loader, Runtime, tools};

use crate::support::{DAY, Folder, WORLD, actions, assert_tests_pass, faults, modded, underlined};

fn rows(game: &Runtime, catalogue: &str) -> Vec<serde_json::Value> {
    tools::list(game, catalogue)
        .unwrap()
        .iter()
        .map(|row| serde_json::to_value(row).unwrap())
        .collect()
}

fn row(game: &Runtime, catalogue: &str, key: &str) -> serde_json::Value {
    rows(game, catalogue).into_iter().find(|row| row["key"] == key).unwrap()
}

#[test]
fn a_known_key_changes_only_the_fields_given() {
    let patch = r#"{
        "fuel_30": (params: (percent: 35)),
        "fuel_5": (like: "fuel_10", after: "fuel_10", description: "Fuel: 5% or Less", params: (percent: 5)),
        "deployment_exceeded": (removed: true),
        9: (before: "none"),
    }"#;
    let mut game = modded(&[("catalogues/conditions.ron", patch)]);
    let rows = rows(&game, "conditions");
    let keys: Vec<_> = rows.iter().map(|row| row["key"].as_str().unwrap()).collect();
    assert_eq!(keys[..2], ["hostile_contact", "none"]);
    assert_eq!(keys[5..9], ["fuel_30", "fuel_20", "fuel_10", "fuel_5"]);
    assert!(!keys.contains(&"deployment_exceeded"));
    assert_eq!((&rows[5]["params"], &rows[5]["id"]), (&json!({"percent": 35}), &json!(10)));
    assert_eq!(
        (&rows[5]["set_by"]["params.percent"], &rows[5]["set_by"]["script"]),
        (&json!("trial"), &json!("aurora"))
    );
    assert_eq!(
        (&rows[8]["id"], &rows[8]["script"]),
        (&json!(null), &json!("conditions/fuel_at_most"))
    );

    game.run_pass("conditional", DAY).unwrap();
    assert_eq!(actions(&game, "Survey 2"), ["refuel_from_colony"]);
}

#[test]
fn renamed_rows_fields_and_params_answer_to_their_old_names() {
    let mut game = modded(&[
        (
            "catalogues/conditions.ron",
            r#"{"fuel_low": (was: ["fuel_30"], params: (share: (was: ["percent"], value: 33)))}"#,
        ),
        ("catalogues/schema.ron", r#"{"ship": (fields: {"litres": (was: ["fuel"])})}"#),
    ]);
    game.run_pass("conditional", DAY).unwrap();
    assert_eq!(actions(&game, "Survey 2"), ["refuel_from_colony"]);
    let save = game.save_text(watchbill::Format::Ron);
    assert!(save.contains("litres: 28000.0") && save.contains(r#"when: "fuel_low""#), "{save}");
}

#[test]
fn a_script_can_wrap_the_one_it_replaces() {
    let mut game = modded(&[
        ("rules/conditions/fuel_at_most.rhai", "fleet.id == 2 || previous()"),
        (
            "rules/lib/colonies.rhai",
            r#"fn handles_fuel(colony) { previous::handles_fuel(colony) && colony.name != "Shut" }"#,
        ),
    ]);
    let colony = game.find("population", 1).unwrap();
    game.set(colony, "name", "Shut").unwrap();
    game.run_pass("conditional", DAY).unwrap();
    assert_eq!(actions(&game, "Survey 1"), ["move_to_location"]);
    game.set(colony, "name", "Open").unwrap();
    game.run_pass("conditional", DAY).unwrap();
    assert_eq!(
        [actions(&game, "Survey 1"), actions(&game, "Survey 2")],
        [["refuel_from_colony"]; 2]
    );
}

#[test]
fn a_mod_can_add_kinds_fields_actions_and_steps() {
    let mut game = modded(&[
        (
            "catalogues/schema.ron",
            r#"{"buoy": (role: "place", plural: "buoys"), "fleet": (fields: {"laid": "int"})}"#,
        ),
        ("catalogues/actions.ron", r#"{"lay": (script: "actions/lay")}"#),
        (
            "rules/actions/lay.rhai",
            r#"create("buoy", #{ system: fleet.system }); fleet.laid += 1; done()"#,
        ),
        (
            "catalogues/schedule.ron",
            r#"{"laying": (before: "movement", every: "2d", each: "fleet", select: "passes/idle", script: "lay")}"#,
        ),
        ("rules/lay.rhai", r#"fleet.enqueue("lay");"#),
    ]);
    for _ in 0..5 {
        game.advance(DAY).unwrap();
    }
    assert_eq!(game.get(game.find("fleet", 2).unwrap(), "laid").unwrap(), 2.into());
    assert!(
        game.get(game.find("system", 1).unwrap(), "buoys").unwrap().as_list().unwrap().len() >= 2
    );
}

#[test]
fn mods_load_after_what_they_depend_on_and_sets_come_last() {
    let folder = Folder::new(&[
        ("first/catalogues/pack.ron", r#"(name: "first", depends: ["aurora ^0.1"])"#),
        ("first/catalogues/settings.ron", r#"{"month": 1, "day": 1}"#),
        ("second/catalogues/pack.ron", r#"(name: "second", depends: ["first"])"#),
        ("second/catalogues/settings.ron", r#"{"month": 2, "day": 2}"#),
    ]);
    for loader in [Loader::new(), Loader::new().with_mod(folder.path("first"))] {
        let packs = loader.pack(folder.path("second")).set("settings.day=3").load().unwrap();
        assert_eq!(
            packs.list().iter().map(|pack| pack.name()).collect::<Vec<_>>(),
            ["aurora", "first", "second"]
        );
        let settings = rows(&Runtime::new(packs).unwrap(), "settings");
        assert_eq!([&settings[1]["value"], &settings[2]["value"]], [3, 2]);
    }
}

#[test]
fn a_set_that_matches_nothing_is_refused() {
    for (set, cause) in [
        ("condition.fuel_30.params.percent=1", "did you mean `conditions`?"),
        ("conditions.fuel_31.params.percent=1", "there is no row `fuel_31`"),
        ("conditions.fuel_30.params.pecrent=1", "did you mean `percent`?"),
        ("conditions.fuel_30.sumary=Low", "did you mean `summary`?"),
        ("conditions.fuel_30.params.percent=lots", "must be a finite number"),
        ("conditions.fuel_30.sumary=None", "`fuel_30` has no `sumary` to unset"),
        ("settings.month", "expected `catalogue.row.field=value`"),
    ] {
        let error = Loader::new().set(set).load().and_then(Runtime::new).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_rule_of_a_removed_row_is_kept_dormant_and_saved_again() {
    let mut game =
        Folder::with_mod(&[("catalogues/conditions.ron", r#"{"fuel_30": (removed: true)}"#)])
            .runtime()
            .unwrap();
    let warnings =
        game.load_text("world.ron", &WORLD.replace("(order: 54)", "(order: 40)")).unwrap();
    assert_eq!(underlined(&warnings), ["40", "fuel_30"]);
    assert!(warnings[1].to_string().contains("the file has this 2 times"));
    game.run_pass("conditional", DAY).unwrap();
    assert_eq!(actions(&game, "Survey 1"), ["move_to_location"]);

    let mut plain = crate::support::aurora();
    let warnings = plain.load_text("save.ron", &game.save_text(watchbill::Format::Ron)).unwrap();
    assert_eq!(underlined(&warnings), ["trial", "40"]);
    plain.run_pass("conditional", DAY).unwrap();
    assert_eq!(
        (actions(&plain, "Survey 1"), plain.all("waypoint").unwrap().len()),
        (vec!["refuel_from_colony".into()], 1)
    );
}

#[test]
fn an_order_that_another_catalogue_names_can_be_removed() {
    let game =
        modded(&[("catalogues/orders.ron", r#"{"join_operational_group": (removed: true)}"#)]);
    assert_eq!(rows(&game, "operational_groups")[0]["primary"], json!(null));
}

#[test]
fn a_game_needs_nothing_of_the_built_in_pack() {
    let folder = Folder::new(&[
        ("catalogues/pack.ron", r#"(name: "bees")"#),
        (
            "catalogues/schema.ron",
            r#"{"bee": (queue: true, fields: {"jobs": "rules", "honey": "int"})}"#,
        ),
        ("catalogues/orders.ron", r#"{"forage": (script: "forage")}"#),
        ("catalogues/actions.ron", r#"{"gather": (script: "gather")}"#),
        (
            "catalogues/schedule.ron",
            r#"{"plan": (each: "bee", rules: "jobs"), "work": (each: "bee", carry_out: true)}"#,
        ),
        ("rules/forage.rhai", r#"bee.enqueue("gather"); true"#),
        ("rules/gather.rhai", "if !order.woken { return wait(10); } bee.honey += 1; done()"),
    ]);
    let mut game = folder.runtime().unwrap();
    game.load_text("hive.ron", r#"(bee: [(id: 1, jobs: [(order: "forage")])])"#).unwrap();
    for _ in 0..3 {
        game.advance(10.0).unwrap();
    }
    assert_eq!(game.get(game.find("bee", 1).unwrap(), "honey").unwrap(), 3.into());
}

#[test]
fn a_mod_can_wrap_a_base_order() {
    let wrapper = r#"let kept = previous(); if kept { fleet.enqueue("move_to_location", get("body", "Luna")); } kept"#;
    let mut game = modded(&[("rules/orders/refuel_at_colony.rhai", wrapper)]);
    game.run_pass("conditional", DAY).unwrap();
    assert_eq!(actions(&game, "Survey 1")[..2], ["refuel_from_colony", "move_to_location"]);
}

#[test]
fn a_mod_can_insert_a_pass_between_two_others() {
    let schedule = r#"{"drill": (after: "mining", each: "planet", rules_of: "phases:drill")}"#;
    let test = r#"fn test_it() {
        given::galaxy();
        given::colony("Us", 0, #{});
        advance("1y");
        then::ran_in_order(["mining", "drill", "production"]);
    }"#;
    let folder = Folder::new(&[
        ("catalogues/pack.ron", r#"(name: "trial", depends: ["stars"])"#),
        ("catalogues/schedule.ron", schedule),
        ("catalogues/phases.ron", r#"{"drill": (rules: {"again": (order: "mine")})}"#),
        ("tests/drill.rhai", test),
    ]);
    assert_tests_pass(folder.runtime().unwrap());
}

#[test]
fn a_save_from_before_a_renaming_plays_on() {
    let older = modded(&[]).save_text(watchbill::Format::Ron);
    let mut game = modded(&[
        ("catalogues/conditions.ron", r#"{"fuel_low": (was: ["fuel_30"])}"#),
        ("catalogues/actions.ron", r#"{"go": (was: ["move_to_location"])}"#),
        ("catalogues/schema.ron", r#"{"ship": (fields: {"litres": (was: ["fuel"])})}"#),
        ("catalogues/schedule.ron", r#"{"alarms": (was: ["conditional"])}"#),
    ]);
    assert_eq!(game.load_text("save.ron", &older).unwrap(), []);
    assert_eq!(game.get(game.find("ship", "Beagle").unwrap(), "litres").unwrap(), 28_000.0.into());
    assert_eq!(actions(&game, "Survey 1"), ["go"]);
    game.run_pass("conditional", DAY).unwrap();
    assert_eq!(actions(&game, "Survey 1")[0], "refuel_from_colony");
}

#[test]
fn scripts_from_before_a_kind_was_renamed_play_on() {
    let schema = r#"{
        "flotilla": (was: ["fleet"]), "vessel": (was: ["ship"]), "star": (was: ["system"]),
    }"#;
    let condition = r#"if flotilla != fleet || all("fleet").len != all("flotilla").len { throw "apart"; }
        if fleet.kind != "fleet" || fleet.system.kind != "system" { throw "another kind"; }
        previous()"#;
    let files =
        [("catalogues/schema.ron", schema), ("rules/conditions/fuel_at_most.rhai", condition)];
    let play = |mut game: Runtime, interpreted| {
        game.load_demo().unwrap();
        game.set_interpreted(interpreted);
        let records = Vec::from_iter((0..10).flat_map(|_| game.advance(DAY).unwrap()));
        assert!(faults(&records).is_empty(), "{:?}", faults(&records));
        let fuel = |ship| game.get(ship, "fuel").unwrap();
        (records.len(), Vec::from_iter(game.all("ship").unwrap().into_iter().map(fuel)))
    };
    let unmodded = play(modded(&[]), false);
    assert_eq!(play(modded(&files), false), unmodded);
    assert_eq!(play(modded(&files), true), unmodded);

    let files = [files[0], (files[1].0, r#"fleet.kind == "flotilla""#)];
    let error = Folder::with_mod(&files).runtime().err().unwrap();
    assert_eq!(error.advice(), Some("it gives `fleet`, as the kind was declared"));
}
