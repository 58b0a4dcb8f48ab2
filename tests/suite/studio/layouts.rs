//! The windows and maps that packs describe, and those that they are given.

use serde_json::{Value, json};
use watchbill::{Loader, tools};

use super::{Served, hive};
use crate::support::{Folder, assert_error, games};

fn window(studio: &Served, entity: &str) -> Vec<Value> {
    let mut controls = vec![studio.ask(json!({"ask": "window", "entity": entity}))];
    let mut next = 0;
    while let Some(control) = controls.get(next) {
        controls.extend(control["controls"].as_array().cloned().unwrap_or_default());
        next += 1;
    }
    controls
}

fn map(studio: &Served, system: &Value, reach: f64) -> Value {
    let view = json!({"min": [-reach, -reach], "max": [reach, reach], "pixels": 1000});
    studio.ask(json!({"ask": "map", "system": system, "view": view}))
}

#[test]
fn every_game_fills_all_its_windows_and_saves_a_test_that_passes() {
    for (name, _) in games() {
        let studio = Served::new(Folder::new(&[]), &["--pack", &name]);
        studio.play_to(1);
        let setup = studio.ask(json!({"ask": "setup"}));
        assert!(map(&studio, &setup["system"]["$ref"], 1e12)["markers"][0].is_object(), "{name}");
        let firsts = setup["windows"].as_object().unwrap().keys().filter_map(|kind| {
            studio.ask(json!({"ask": "search", "kind": kind, "text": ""}))[0]["$ref"]
                .as_str()
                .map(String::from)
        });
        let firsts = Vec::from_iter(firsts);
        for control in firsts.iter().flat_map(|entity| window(&studio, entity)) {
            assert_ne!(control["type"], "error", "{name}: {control}");
        }
        studio.ask(json!({"ask": "save_test", "name": "now", "entity": firsts[0]}));
        let tested = studio.folder.run(&["test", "now"]);
        assert_eq!(tested.status, 0, "{name}: {}{}", tested.stdout, tested.stderr);
    }
}

#[test]
fn a_pack_with_no_layout_gets_its_commands_and_fields() {
    let studio = Served::new(hive(&[]), &[]);
    let button = window(&studio, "bee:1")
        .into_iter()
        .find(|control| control["action"]["description"] == "feed")
        .unwrap();
    let drops = &button["action"]["ask"][0];
    assert_eq!(
        [&drops["name"], &drops["type"], &drops["value"]],
        [&json!("drops"), &json!("number"), &json!(3)]
    );
    studio.ask(
        json!({"ask": "act", "key": button["key"], "entity": "bee:1", "typed": {"drops": "5"}}),
    );
    let load =
        window(&studio, "bee:1").into_iter().find(|control| control["label"] == "Load").unwrap();
    assert_eq!(load["value"], 5);
}

#[test]
fn a_mod_changes_a_window_control_by_control() {
    let layer = r##"{
        "fleets": (shape: "star"),
        "naval_organization": (controls: {
            "summary": (removed: true),
            "pace": (show: "$fleet.max_speed", before: "rules"),
            "trap": (show: (command: "delete_all")),
        }),
    }"##;
    let folder =
        Folder::with_mod(&[("catalogues/studio.ron", layer), ("world.ron", crate::support::WORLD)]);
    let studio = Served::new(folder, &["world.ron"]);
    let before = studio.saved();
    let controls = window(&studio, "fleet:1");
    assert_eq!([&controls[1]["label"], &controls[1]["value"]], [&json!("Pace"), &json!(2000.0)]);
    let trap = controls.iter().find(|control| control["label"] == "Trap").unwrap();
    assert!(
        trap["text"].as_str().unwrap().contains("changes the world") && studio.saved() == before
    );
    assert_eq!(map(&studio, &json!("system:1"), 1.0)["markers"][0]["shape"], "star");
}

#[test]
fn check_places_every_mistake_in_a_layout_and_serve_refuses_it() {
    let window = |control| format!(r#"(window: "bee", controls: {{"b": {control}}})"#);
    let mistakes = [
        (r#"(draw: "be")"#.into(), "be", "did you mean `bee`?"),
        (r#"(draw: "bee", colour: "red")"#.into(), "red", "expected a colour"),
        (r#"(draw: "bee", area: "$bee.lod")"#.into(), "$bee.lod", "did you mean `load`?"),
        (r#"(draw: "bee", side: "$be")"#.into(), "$be", "did you mean `bee`?"),
        (r#"(place: "send", args: (z: 1))"#.into(), "z", "`send` has no argument `z`"),
        (r#"(place: "send", args: (x: "$bee.x"))"#.into(), "$bee.x", "no `bee` here"),
        (r#"(label: "A")"#.into(), "r6", "needs one of"),
        (window(r#"(button: "fed")"#), "fed", "did you mean `feed`?"),
        (window(r#"(button: "feed", args: (drops: "$row"))"#), "$row", "no `row` here"),
        (window(r#"(list: "$bee.load")"#), "$bee.load", "does not lead to a list"),
        (window(r#"(show: "$bee.load.size")"#), "$bee.load.size", "has no `size`"),
        (window(r#"(list: "$bee.system.bees", cells: ["", "lod"])"#), "lod", "`load`?"),
    ];
    let rows = mistakes.iter().enumerate().map(|(key, (row, ..))| format!(r#""r{key}": {row},"#));
    let layout = format!("{{{}}}", String::from_iter(rows));
    let folder = hive(&[("catalogues/studio.ron", &layout)]);
    let errors = tools::check(Loader::new().pack(folder.path("")).load(), None).unwrap().errors;
    assert_eq!(errors.len(), mistakes.len(), "{errors:?}");
    for (error, (_, underlined, cause)) in errors.iter().zip(&mistakes) {
        assert_error(error, cause, underlined);
    }
    let ran = folder.run(&["serve", "--port", "0"]);
    assert!(ran.status == 2 && ran.stderr.contains("studio.ron:1:"), "{}", ran.stderr);
}

#[test]
fn a_path_outlives_the_renaming_of_its_kind() {
    let layout = r#"{"a": (window: "bee", controls: {"load": (show: "$bee.load")})}"#;
    let files = [
        ("catalogues/studio.ron", layout),
        ("wasps/catalogues/pack.ron", r#"(name: "wasps", depends: ["hive"])"#),
        ("rules/fly.rhai", ""),
        ("wasps/catalogues/schema.ron", r#"{"wasp": (was: ["bee"])}"#),
    ];
    let studio = Served::new(hive(&files), &["--mod", "wasps"]);
    assert_eq!(window(&studio, "wasp:1")[1]["value"], 0);
}

#[test]
fn a_map_holds_only_what_is_in_view_and_never_a_crowd() {
    let bees = (0..3000).map(|id| format!("(id: {id}, x: {}, y: {}),", id % 60 * 10, id / 60 * 10));
    let world = format!("(meadow: [(id: 1)], bee: [{}])", String::from_iter(bees));
    let studio = Served::new(hive(&[("tests/worlds/demo.ron", &world)]), &[]);
    let counts = |reach| {
        let scene = map(&studio, &json!("meadow:1"), reach);
        (scene["markers"].as_array().unwrap().len(), scene["omitted"].as_u64().unwrap())
    };
    assert_eq!(counts(25.0), (9, 0));
    assert_eq!(counts(600.0), (900, 2100));
}
