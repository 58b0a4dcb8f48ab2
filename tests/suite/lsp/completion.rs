//! What is offered at the cursor.

use serde_json::{Value, json};

use super::{Editor, ORDERS, SCRIPT};

/// Each case is a text, and the names that must be offered. One after `!` must not be.
#[track_caller]
fn check(file: &str, cases: &[(&str, &str)]) {
    let (mut editor, mut wrong) = (Editor::new(&[]), Vec::new());
    for (text, names) in cases {
        let answer = editor.ask("completion", file, text);
        let offered =
            Vec::from_iter(answer.as_array().into_iter().flatten().map(|it| &it["label"]));
        let is_right = |name: &&str| match name.strip_prefix('!') {
            Some(name) => !offered.contains(&&json!(name)),
            None => offered.contains(&&json!(name)),
        };
        wrong.extend(names.split(' ').filter(|it| !is_right(it)).map(|it| format!("{it}: {text}")));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn fields_and_methods_in_a_line_that_does_not_parse() {
    check(
        SCRIPT,
        &[
            ("fleet.‸", "ships enqueue !fuel_per_hour !filter"),
            ("let f = fleet;\nf.sp‸\nlet n = 1;", "speed"),
            ("fleet.ships.‸", "filter nearest !ships !enqueue"),
            ("fleet.ships.some(|s| s.‸", "fuel !ships"),
            ("if fleet.ships.some(|s| s.class.‸ > 1) { true }", "fuel_capacity"),
            ("for s in fleet.ships { if s.‸", "fuel"),
            ("all(\"wreck\")\n  // near\n  .nearest(fleet)\n  ?.‸", "system"),
            ("let f = fleet; if true { 1 } else if f.‸", "ships"),
            ("let f = fleet; try { print(`é ${f.‸", "ships"),
            ("let f = fleet; switch 1 { 1 => #{ a: [f.‸", "ships"),
            ("\u{feff}let f = fleet; \"🚀é\"; f.‸\r\n", "ships"),
            ("let f = fleet;\r\nf.‸\r\ntrue", "ships"),
            ("// fleet.‸", "!ships !fleet"),
        ],
    );
}

#[test]
fn functions_params_and_settings() {
    check(
        SCRIPT,
        &[
            ("params.‸", "litres"),
            ("settings::‸", "day !send"),
            ("orders::se‸", "send !day"),
            (
                "fn own() {}\nlet mine = 1; ‸",
                "all orders settings own mine fleet params !assert_eq",
            ),
            ("let mine = 1; fn own(far) { ‸", "far !mine !params"),
        ],
    );
}

#[test]
fn keys_and_choices_in_strings() {
    check(
        SCRIPT,
        &[
            (r#"fleet.enqueue("‸"#, "salvage !fuel_30"),
            (r#"enqueue(fleet, "sal‸", fleet)"#, "salvage"),
            (r#"orders::send(fleet, "‸"#, "salvage"),
            (r#"all("‸")"#, "wreck"),
            (r#"get("conditions", "‸"#, "fuel_30"),
            (r#"fleet.system.bodies.some(|b| b.class == "‸"#, "moon !salvage"),
            (r#"fleet.orbits.class in ["moon", "‸"#, "comet"),
            (r#"switch fleet.orbits.class { "moon" => 1, "‸"#, "comet"),
            (r#"fleet.queue[0].action != "‸"#, "salvage"),
            (r#"all("wreck"‸"#, "!wreck !fleet"),
            (r#"print("fleet.‸"#, "!ships"),
            (r#"holds(fleet, "‸"#, "fuel_30"),
            (r#"fleet.log("‸"#, "orders_assigned"),
        ],
    );
}

#[test]
fn in_a_library_a_test_and_a_script_that_nothing_runs() {
    check("rules/lib/mine.rhai", &[("fn a(x) { x.‸\n}\nfn b(ship) { a(ship.class) }", "tons")]);
    check("rules/orders/new.rhai", &[("fleet.ships.some(|s| s.‸", "fuel")]);
    check(
        "tests/new.rhai",
        &[
            ("fn test_it() { ‸", "assert_eq given"),
            ("fn test_it() { load(\"demo\"); let s = get(\"ship\", 1); s.‸", "fuel"),
        ],
    );
}

#[test]
fn rows_columns_scripts_and_kinds_in_catalogues() {
    check(
        ORDERS,
        &[
            (r#"{ "‸"#, "survey_nearest_moon !script"),
            ("{ // a: (\n\"x\": (summary: \"\\\"(\", ‸", "group script like description !name"),
            (r#"{ "x": (script: "orders/‸")}"#, "orders/trial !lib/orders"),
            (r#"{ "x": (id: 9), "y": (like: ‸"#, "survey_nearest_moon"),
            (r#"{ "x": (group: "survey"‸"#, "!survey"),
            (r#"{ "x": (group: "‸"#, "survey"),
            (r#"{ "x": (standing: ‸"#, "true"),
            (r#"{ "survey_nearest_moon": (params: (‸"#, "classes"),
        ],
    );
    check(
        "catalogues/schema.ron",
        &[
            (r#"{ "‸"#, "ship"),
            (r#"{ "ship": (‸"#, "fields role"),
            (r#"{ "ship": (fields: { "x": "‸"#, "float wreck"),
            (r#"{ "ship": (fields: { "x": (‸"#, "on_delete"),
        ],
    );
    check(
        "catalogues/schedule.ron",
        &[
            (r#"{ "x": (‸"#, "each select carry_out"),
            (r#"{ "x": (each: "‸"#, "fleet"),
            (r#"{ "x": (steps: { "y": (select: "‸"#, "orders/trial"),
        ],
    );
}

#[test]
fn a_completion_replaces_what_was_typed_and_brings_its_quotes() {
    let mut editor = Editor::new(&[]);
    let mut edit = |text, label: &str| -> (Value, Value) {
        let answer = editor.ask("completion", ORDERS, text);
        let item = answer.as_array().unwrap().iter().find(|it| it["label"] == label).unwrap();
        (
            item["textEdit"]["range"]["start"]["character"].clone(),
            item["textEdit"]["newText"].clone(),
        )
    };
    let script = "orders/trial";
    assert_eq!(edit(r#"{"🚀": (script: "orders/t‸"#, script), (json!(17), json!(script)));
    assert_eq!(edit(r#"{"x": (script: ‸"#, script), (json!(15), json!("\"orders/trial\"")));
    assert_eq!(edit(r#"{"x": (scr‸"#, "script"), (json!(7), json!("script")));
}
