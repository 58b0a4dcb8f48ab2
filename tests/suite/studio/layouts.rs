//! The windows and maps that packs describe, and those that they are given.

use serde_json::{Value, json};

use super::{Served, hive};
use crate::support::{Folder, games};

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
fn a_mistake_in_a_layout_is_placed() {
    for (layout, cause) in [
        (r#"{"a": (draw: "be")}"#, "did you mean `bee`?"),
        (r#"{"a": (draw: "bee", colour: "red")}"#, "expected a colour"),
        (r#"{"a": (place: "send", args: (z: 1))}"#, "`send` has no argument `z`"),
        (r#"{"a": (window: "bee", controls: {"b": (button: "fed")})}"#, "did you mean `feed`?"),
        (r#"{"a": (label: "A")}"#, "needs one of"),
    ] {
        let ran = hive(&[("catalogues/studio.ron", layout)]).run(&["serve", "--port", "0"]);
        assert!(
            ran.status == 2 && ran.stderr.contains(cause) && ran.stderr.contains("studio.ron:1:"),
            "{}",
            ran.stderr
        );
    }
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
