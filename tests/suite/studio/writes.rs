//! What the studio writes, and where.

use std::fs;

use serde_json::{Value, json};

use super::{Served, hive};
use crate::support::{Folder, WORLD};

fn saves(name: &str) -> [Value; 3] {
    [
        json!({"ask": "save_world", "name": format!("{name}.ron"), "replace": true}),
        json!({"ask": "save_mod", "name": name}),
        json!({"ask": "save_test", "name": name, "entity": "bee:1"}),
    ]
}

/// Runs the command that the studio says to, which must succeed.
#[track_caller]
fn follow(studio: &Served, saved: &Value) {
    let words = shlex::split(saved["next"].as_str().unwrap()).unwrap();
    let ran = studio.folder.run(&Vec::from_iter(words[1..].iter().map(String::as_str)));
    assert_eq!(ran.status, 0, "{}{}", ran.stdout, ran.stderr);
}

#[test]
fn nothing_is_written_outside_its_folder() {
    let (studio, outside) = (Served::new(hive(&[]), &[]), Folder::new(&[("kept.ron", "mine")]));
    studio.tweak("settings.pace", "2");
    let absolute = outside.path("out").display().to_string();
    let relative = format!("../{}/out", outside.path("").file_name().unwrap().display());
    for name in [&*absolute, &relative, "..", ".hidden", "rules/x", r"a\b", "C:x", ""] {
        for ask in saves(name) {
            assert!(studio.refusal(ask).contains("a name starts with"), "{name}");
        }
    }
    #[cfg(unix)]
    {
        use std::os::unix::fs::symlink;
        symlink(outside.path("kept.ron"), studio.folder.path("link.ron")).unwrap();
        symlink(outside.path("new.ron"), studio.folder.path("loose.ron")).unwrap();
        symlink(outside.path(""), studio.folder.path("link")).unwrap();
        symlink(outside.path("new"), studio.folder.path("loose")).unwrap();
        for ask in saves("link").into_iter().chain(saves("loose")) {
            studio.refusal(ask);
        }
    }
    assert_eq!(fs::read_dir(outside.path("")).unwrap().count(), 1);
    assert_eq!(outside.read("kept.ron"), "mine");
}

#[test]
fn a_test_of_a_pack_elsewhere_goes_in_a_new_mod() {
    let pack = hive(&[]);
    let studio = Served::new(Folder::new(&[]), &["--pack", pack.path("").to_str().unwrap()]);
    let saved = studio.ask(json!({"ask": "save_test", "name": "here", "entity": "bee:1"}));
    assert!(
        studio.folder.path("here/tests/here.rhai").is_file()
            && !pack.path("tests/here.rhai").exists()
    );
    follow(&studio, &saved);
}

#[test]
fn no_file_is_replaced_unasked() {
    let studio = Served::new(hive(&[("old.ron", "mine"), ("notes/a", "mine")]), &[]);
    assert_eq!(
        studio.ask(json!({"ask": "save_world", "name": "old.ron"})),
        json!({"exists": true})
    );
    assert_eq!(studio.folder.read("old.ron"), "mine");
    studio.ask(json!({"ask": "save_world", "name": "old.ron", "replace": true}));
    assert!(studio.folder.read("old.ron").contains("Maya"));
    assert!(studio.refusal(json!({"ask": "save_world", "name": "notes.txt"})).contains("ends in"));

    let demo = studio.folder.read("tests/worlds/demo.ron");
    assert!(
        studio
            .refusal(json!({"ask": "save_test", "name": "demo", "entity": "bee:1"}))
            .contains("exists")
    );
    assert_eq!(studio.folder.read("tests/worlds/demo.ron"), demo);
    assert!(!studio.folder.path("tests/demo.rhai").exists());

    studio.tweak("settings.pace", "2");
    assert!(studio.refusal(json!({"ask": "save_mod", "name": "notes"})).contains("already exists"));
}

#[test]
fn tweaks_are_saved_as_a_mod() {
    let folder = Folder::new(&[("world.ron", WORLD)]);
    let studio = Served::new(folder, &["world.ron", "--set", "orders.33.description=Fill up"]);
    studio.tweak("conditions.fuel_30.params.percent", "35");
    studio.tweak("settings.refuelling_rate", "7");
    studio.ask(json!({"ask": "save_mod", "name": "wary"}));
    let row = |catalogue: &str, key: &str| {
        let rows = studio.folder.run(&["list", catalogue, "--mod", "wary", "--json"]).json();
        rows.as_array().unwrap().iter().find(|row| row["key"] == key).unwrap().clone()
    };
    assert_eq!(row("conditions", "fuel_30")["params"]["percent"], 35.0);
    assert_eq!(row("settings", "refuelling_rate")["value"], 7.0);
    assert_eq!(row("orders", "refuel_at_colony")["description"], "Fill up");
}

#[test]
fn a_saved_mod_has_every_change_to_a_value() {
    let settings = r#"{"pace": (value: 1, max: 100), "load": 1, "kit": (value: (pots: 1))}"#;
    let sets = [
        "settings.pace.max=500",
        "settings.pace=200",
        "settings.load=(plus: 2)",
        "settings.load=(times: 5)",
        "settings.kit=(pots: 4)",
    ];
    let args = Vec::from_iter(sets.into_iter().flat_map(|set| ["--set", set]));
    let studio = Served::new(hive(&[("catalogues/settings.ron", settings)]), &args);
    studio.ask(json!({"ask": "save_mod", "name": "busy"}));
    let rows = studio.folder.run(&["list", "settings", "--mod", "busy", "--json"]).json();
    let values = [0, 1].map(|row| rows[row]["value"].as_f64());
    assert_eq!((values, &rows[2]["value"]), ([Some(200.0), Some(15.0)], &json!({"pots": 4})));
}

#[test]
fn a_saved_test_copes_with_any_name_of_an_entity_or_a_folder() {
    let world = WORLD.replace(r#"name: "Luna""#, r#"name: "\u{8}\"${x}\\""#);
    let world =
        world.replace(r#"conditional: [(when: "fuel_30", order: 33, waypoint: true)],"#, "");
    let manifest = ("it's/catalogues/pack.ron", r#"(name: "odd", depends: ["aurora"])"#);
    let folder = Folder::new(&[("world.ron", &world.replace("x: 1.5e8", "x: 1e9")), manifest]);
    let studio = Served::new(folder, &["world.ron", "--pack", "it's"]);
    follow(&studio, &studio.ask(json!({"ask": "save_test", "name": "a", "entity": "fleet:1"})));
    assert!(studio.folder.read("it's/tests/a.rhai").contains(r#""\u0008\"${x}\\""#));
}

#[test]
fn a_saved_test_passes_with_its_tweaks_and_fails_without() {
    let studio = Served::world();
    // The second fleet has 33% of its fuel.
    studio.tweak("conditions.fuel_30.params.percent", "35");
    let saved = studio.ask(json!({"ask": "save_test", "name": "wary", "entity": "fleet:2"}));
    assert!(studio.folder.read("wary/tests/wary.rhai").contains(r#"["refuel_at_colony"]"#));
    follow(&studio, &saved);
    fs::remove_file(studio.folder.path("wary/catalogues/conditions.ron")).unwrap();
    assert_eq!(studio.folder.run(&["test", "wary"]).status, 1);
}

#[test]
fn a_test_of_the_pack_being_worked_on_joins_its_tests() {
    let studio = Served::new(Folder::with_mod(&[("world.ron", WORLD)]), &["world.ron"]);
    let saved = studio.ask(json!({"ask": "save_test", "name": "low-fuel", "entity": "fleet:1"}));
    assert!(studio.folder.read("tests/low-fuel.rhai").contains("fn test_low_fuel()"));
    follow(&studio, &saved);
}
