//! Scaling and adding to a field, and extending a list.

use serde_json::json;
use watchbill::{Loader, Result, Runtime};

use super::row;
use crate::support::{Folder, assert_error, modded};

fn with_sets(pack: &str, sets: &[&str]) -> Result<Runtime> {
    Runtime::new(sets.iter().copied().fold(Loader::new().pack(pack), Loader::set).load()?)
}

#[test]
fn a_number_is_scaled_and_added_to_in_the_order_written() {
    let game = modded(&[
        (
            "catalogues/conditions.ron",
            r#"{
                "fuel_50": (params: (percent: (times: 1.1))),
                "fuel_40": (params: (percent: (plus: 5, times: 2))),
                "fuel_30": (params: (percent: (value: (times: 2, minus: 0.5), max: 60)), display_order: (plus: 1)),
                "fuel_5": (like: "fuel_10", params: (percent: (times: 0.5))),
            }"#,
        ),
        ("catalogues/orders.ron", r#"{"survey_five_bodies": (params: (count: (times: 1.5)))}"#),
        ("catalogues/settings.ron", r#"{"refuelling_rate": (times: 2)}"#),
    ]);
    let percents = ["fuel_50", "fuel_40", "fuel_30", "fuel_5", "fuel_10"]
        .map(|key| row(&game, "conditions", key)["params"]["percent"].clone());
    assert_eq!(json!(percents), json!([55, 90, 59.5, 5, 10]));
    assert_eq!(row(&game, "conditions", "fuel_30")["display_order"], 41);
    assert_eq!(row(&game, "orders", "survey_five_bodies")["params"]["count"], 8);
    assert_eq!(row(&game, "settings", "refuelling_rate")["value"], 100_000);
}

#[test]
fn a_column_that_a_row_leaves_out_starts_from_its_default() {
    let sets = ["designs.scout.armor=(times: 2)", "designs.scout.hold=(plus: 7)"];
    let scout = row(&with_sets("stars", &sets).unwrap(), "designs", "scout");
    assert_eq!([&scout["armor"], &scout["hold"]], [40, 7]);
}

#[test]
fn a_renamed_column_keeps_its_value() {
    let game = modded(&[
        (
            "catalogues/schema.ron",
            r#"{"conditions": (fields: {"rank": (was: ["display_order"])})}"#,
        ),
        ("catalogues/conditions.ron", r#"{"fuel_30": (rank: (plus: 2))}"#),
    ]);
    assert_eq!(game.get(game.find("conditions", "fuel_30").unwrap(), "rank").unwrap(), 42.into());
}

#[test]
fn lists_and_choices_are_extended_and_cut() {
    let mut game = with_sets(
        "aurora",
        &[
            r#"schema.body.fields.class.one_of=(plus: ["ring", "moon"])"#,
            r#"orders.survey_nearest_moon.params.classes=(plus: ["ring", "comet"], minus: ["moon"])"#,
            r#"orders.survey_nearest_moon.params.classes=(minus: ["moon"])"#,
        ],
    )
    .unwrap();
    assert_eq!(
        row(&game, "orders", "survey_nearest_moon")["params"]["classes"],
        json!(["ring", "comet"])
    );
    let choices = &row(&game, "schema", "body")["fields"]["class"]["one_of"];
    assert_eq!(choices, &json!(["planet", "moon", "asteroid", "comet", "ring"]));
    game.load_text("ring.ron", r#"(system: [(id: 1)], body: [(id: 1, class: "ring")])"#).unwrap();
}

#[test]
fn a_length_of_time_is_scaled_in_seconds() {
    let sets = ["schedule.standing.every=5d", "schedule.standing.every=(times: 2)"];
    assert_eq!(row(&with_sets("aurora", &sets).unwrap(), "schedule", "standing")["every"], 864_000);
}

#[test]
fn a_map_may_have_the_keys_of_a_change() {
    let game =
        modded(&[("catalogues/settings.ron", r#"{"signs": (value: (plus: 1), type: "map")}"#)]);
    assert_eq!(row(&game, "settings", "signs")["value"], json!({"plus": 1}));
}

#[test]
fn a_change_that_cannot_apply_is_refused_at_its_place() {
    for (patch, cause, underlined) in [
        (r#"(summary: (times: 2))"#, "`times` cannot change `summary`, which is the text", "times"),
        (
            r#"(params: (classes: (times: 2)))"#,
            "`times` cannot change `classes`, which is a list",
            "times",
        ),
        (r#"(params: (classes: (plus: "comet")))"#, "expected a list", "comet"),
        (r#"(params: (classes: (minus: ["mon"])))"#, "did you mean `moon`?", "mon"),
        (r#"(params: (clases: (plus: ["comet"])))"#, "did you mean `classes`?", "clases"),
        (r#"(display_order: (plus: "1"))"#, "expected a number", "1"),
        (r#"(display_order: (times: 1e308))"#, "this makes `display_order` too large", "times"),
        (r#"(rank: (plus: 1))"#, "`rank` has no value yet to change", "rank"),
    ] {
        let text = format!(r#"{{"survey_nearest_moon": {patch}}}"#);
        let error = Folder::with_mod(&[("catalogues/orders.ron", &text)]).runtime().err().unwrap();
        assert_error(&error, cause, underlined);
    }
    let error = with_sets("aurora", &["settings.day=(times: 0)"]).err().unwrap();
    assert_eq!(error.message(), "`day` must be at least 1, but this is 0");
}

#[test]
fn list_shows_each_step_towards_a_value() {
    let folder = Folder::with_mod(&[(
        "catalogues/conditions.ron",
        r#"{"fuel_30": (params: (percent: (times: 2)))}"#,
    )]);
    let list = ["list", "conditions", "--set", "conditions.fuel_30.params.percent=(plus: 5)"];
    let table = folder.run(&list).stdout;
    let words = Vec::from_iter(table.split_whitespace()).join(" ");
    assert!(
        words.contains("percent 65 --set 30 aurora (times: 2) trial (plus: 5) --set"),
        "{table}"
    );
    let row = &folder.run(&[&list[..], &["--json"]].concat()).json()[4];
    assert_eq!(
        (&row["params"]["percent"], &row["set_by"]["params.percent"]),
        (&json!(65), &json!("--set"))
    );
    let steps = json!([
        {"pack": "aurora", "wrote": 30},
        {"pack": "trial", "wrote": {"times": 2}},
        {"pack": "--set", "wrote": {"plus": 5}},
    ]);
    assert_eq!(row["changed_by"], json!({"params.percent": steps}));
}
