//! Several mods at once: their order, and what is said when they touch the same thing.

use serde_json::json;
use watchbill::{Loader, Packs, Result, Runtime};

use super::row;
use crate::support::{Folder, WORLD, assert_error};

const CONDITIONS: &str = "catalogues/conditions.ron";
const BODY: &str = "rules/conditions/fuel_at_most.rhai";
const LIBRARY: &str = "rules/lib/colonies.rhai";

/// Each mod is its name, what it depends on, and a path and its text.
fn load(mods: &[(&str, &str, &str, &str)]) -> Result<Packs> {
    let folder = Folder::new(&[]);
    for (name, depends, path, text) in mods {
        let depends = Vec::from_iter(depends.split_terminator(','));
        folder.write(
            &format!("{name}/catalogues/pack.ron"),
            format!("(name: {name:?}, depends: {depends:?})"),
        );
        folder.write(&format!("{name}/{path}"), text);
    }
    mods.iter().fold(Loader::new(), |loader, (name, ..)| loader.with_mod(folder.path(name))).load()
}

/// Two mods that know nothing of each other, asked for against the order of their names.
fn pair(path: &str, first: &str, second: &str) -> Result<Packs> {
    load(&[("beta", "aurora", path, second), ("alpha", "aurora", path, first)])
}

fn names(packs: &Packs) -> Vec<&str> {
    packs.list().iter().map(|pack| pack.name()).collect()
}

#[test]
fn the_order_of_asking_does_not_matter() {
    let mods = [("alpha", "gamma"), ("beta", "aurora"), ("gamma", "aurora"), ("able", "")]
        .map(|(name, depends)| (name, depends, "catalogues/settings.ron", "{}"));
    for order in [[0, 1, 2, 3], [3, 2, 1, 0], [1, 3, 0, 2], [2, 0, 3, 1]] {
        let packs = load(&order.map(|index| mods[index])).unwrap();
        assert_eq!(names(&packs), ["aurora", "gamma", "alpha", "beta", "able"]);
    }
}

#[test]
fn missing_packs_cycles_and_wrong_versions_are_named() {
    for (alpha, beta, cause, underlined) in [
        ("arora", "aurora", "there is no pack `arora`", "arora"),
        ("beta", "alpha", "in a circle: `alpha`, `beta`, `alpha`", "alpha"),
        ("beta ^2", "aurora", "`alpha` needs `beta` ^2, but its version is 0.1.0", "beta ^2"),
    ] {
        let mods = [("alpha", alpha, CONDITIONS, "{}"), ("beta", beta, CONDITIONS, "{}")];
        assert_error(&load(&mods).unwrap_err(), cause, underlined);
    }
}

#[test]
fn overriding_an_unrelated_mod_is_reported_with_both_places() {
    let percent = |value| format!(r#"{{"fuel_30": (params: (percent: {value}))}}"#);
    let (set, scaled) = (&*percent("35"), &*percent("(times: 2)"));
    let removed = r#"{"fuel_30": (removed: true)}"#;
    let schema = "catalogues/schema.ron";
    let function = "\nfn handles_fuel(colony) { true }";
    for (path, first, second, deed, underlined) in [
        (CONDITIONS, set, &*percent("40"), "set `conditions.fuel_30.params.percent`", "percent"),
        (CONDITIONS, scaled, set, "set `conditions.fuel_30.params.percent`", "percent"),
        (
            CONDITIONS,
            r#"{"fuel_30": (summary: "A")}"#,
            r#"{10: (summary: "B")}"#,
            "set `conditions.fuel_30.summary`",
            "summary",
        ),
        (CONDITIONS, set, removed, "change `conditions.fuel_30`", "fuel_30"),
        (
            CONDITIONS,
            set,
            r#"{"fuel_30": (like: "fuel_10")}"#,
            "change `conditions.fuel_30`",
            "fuel_30",
        ),
        (
            CONDITIONS,
            r#"{"low": (was: ["fuel_30"])}"#,
            r#"{"dry": (was: ["fuel_30"])}"#,
            "rename `conditions.dry`",
            "dry",
        ),
        (
            CONDITIONS,
            r#"{"fuel_30": (before: "none")}"#,
            r#"{"fuel_30": (after: "none")}"#,
            "move `conditions.fuel_30`",
            "none",
        ),
        (
            "catalogues/settings.ron",
            r#"{"day": 1}"#,
            r#"{"day": (value: 2)}"#,
            "set `settings.day`",
            "value",
        ),
        (
            schema,
            r#"{"ship": (fields: {"fuel": (max: 1)})}"#,
            r#"{"ship": (fields: {"fuel": (max: 2)})}"#,
            "set `schema.ship.fields.fuel.max`",
            "max",
        ),
        (
            BODY,
            "true",
            "// not previous()\n`previous()` == \"\"",
            "replace `rules/conditions/fuel_at_most.rhai`",
            "",
        ),
        (BODY, "previous()", "false", "replace `rules/conditions/fuel_at_most.rhai`", ""),
        (
            LIBRARY,
            function,
            function,
            "replace the function `colonies::handles_fuel`",
            "handles_fuel",
        ),
    ] {
        let packs = pair(path, first, second).unwrap();
        let [warning] = packs.warnings() else { panic!("{second}: {:?}", packs.warnings()) };
        assert_error(warning, &format!("warning: `alpha` and `beta` both {deed}"), underlined);
        let text = warning.to_string().replace('\\', "/");
        assert!(
            ["alpha", "beta"].iter().all(|name| text.contains(&format!("{name}/{path}:"))),
            "{text}"
        );
    }
}

#[test]
fn a_row_stays_removed_when_an_unrelated_mod_changes_it_later() {
    let packs =
        pair(CONDITIONS, r#"{"fuel_30": (removed: true)}"#, r#"{"fuel_30": (summary: "B")}"#)
            .unwrap();
    assert_error(
        &packs.warnings()[0],
        "`beta` and `alpha` both change `conditions.fuel_30`",
        "fuel_30",
    );
    assert!(Runtime::new(packs).unwrap().find("conditions", "fuel_30").is_err());
}

#[test]
fn changes_that_all_take_effect_are_no_conflict() {
    let set = r#"{"fuel_30": (params: (percent: 35))}"#;
    let scaled = r#"{"fuel_30": (params: (percent: (times: 2)))}"#;
    let wrapper =
        "fn handles_fuel(colony) { `${#{ a: 1 }.a}}` != \"\" && previous::handles_fuel(colony) }";
    let removed = r#"{"fuel_30": (removed: true)}"#;
    for (path, first, second) in [
        (CONDITIONS, set, r#"{"fuel_30": (summary: "B")}"#),
        (CONDITIONS, scaled, scaled),
        (CONDITIONS, set, scaled),
        (CONDITIONS, removed, removed),
        (CONDITIONS, set, r#"{"fuel_5": (like: "fuel_30", params: (percent: 5))}"#),
        (
            "catalogues/schema.ron",
            r#"{"commands": (fields: {"a": "int"})}"#,
            r#"{"commands": (fields: {"b": "int"})}"#,
        ),
        (BODY, "previous()", "`${previous( )}` == \"true\""),
        (BODY, "true", "!previous()"),
        (LIBRARY, wrapper, wrapper),
        (LIBRARY, "fn handles_fuel(colony) { true }", "fn handles_fuel(colony, fleet) { true }"),
        ("rules/after_load.rhai", "print(1);", "print(2);"),
    ] {
        let packs = pair(path, first, second).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(packs.warnings(), [], "{second}");
        Runtime::new(packs).unwrap();
    }
}

#[test]
fn two_wrappers_both_run() {
    let packs = pair(BODY, "fleet.id != 1 && previous()", "fleet.id == 2 || previous()").unwrap();
    let mut game = Runtime::new(packs).unwrap();
    game.load_text("world.ron", WORLD).unwrap();
    game.run_pass("conditional", 1.0).unwrap();
    let diverted = [1, 2].map(|id| game.get(game.find("fleet", id).unwrap(), "diverted").unwrap());
    assert_eq!(diverted, [false.into(), true.into()]);
}

#[test]
fn a_dependency_settles_a_conflict() {
    let [a, b, c] = [1, 2, 3].map(|day| format!(r#"{{"day": {day}}}"#));
    let path = "catalogues/settings.ron";
    for (mods, day) in [
        (
            vec![
                ("alpha", "between", path, &*a),
                ("between", "beta", path, "{}"),
                ("beta", "aurora", path, &b),
            ],
            1,
        ),
        (
            vec![
                ("alpha", "aurora", path, &a),
                ("beta", "aurora", path, &b),
                ("truce", "alpha,beta", path, &c),
            ],
            3,
        ),
        (vec![("alpha", "", path, &a)], 1),
    ] {
        let packs = load(&mods).unwrap();
        assert_eq!(packs.warnings(), []);
        assert_eq!(row(&Runtime::new(packs).unwrap(), "settings", "day")["value"], json!(day));
    }
}

#[test]
fn unrelated_mods_cannot_add_the_same_key() {
    for (path, text, key) in [
        (CONDITIONS, r#"{"lucky": ()}"#, "lucky"),
        (CONDITIONS, r#"{"fuel_30": (params: (margin: 1))}"#, "margin"),
        (CONDITIONS, r#"{"low": (was: ["fuel_30"])}"#, "low"),
        ("catalogues/settings.ron", r#"{"luck": 1}"#, "luck"),
        ("catalogues/schema.ron", r#"{"buoy": ()}"#, "buoy"),
        ("catalogues/schema.ron", r#"{"ship": (fields: {"morale": "int"})}"#, "morale"),
        ("catalogues/schedule.ron", r#"{"rest": (steps: {})}"#, "rest"),
    ] {
        let error = pair(path, text, text).unwrap_err();
        assert_error(&error, &format!("`alpha` and `beta` both add `{key}`"), key);
        assert!(
            error.to_string().replace('\\', "/").contains(&format!("alpha/{path}:1:")),
            "{error}"
        );
        load(&[("alpha", "aurora", path, text), ("beta", "alpha", path, text)]).unwrap();
    }
}

#[test]
fn the_command_shows_a_conflict_and_goes_on() {
    let folder = Folder::new(&[
        ("alpha/catalogues/pack.ron", r#"(name: "alpha", depends: ["aurora"], step: "1h")"#),
        ("beta/catalogues/pack.ron", r#"(name: "beta", depends: ["aurora"], step: "2h")"#),
    ]);
    let ran = folder.run(&["list", "settings", "--json", "--mod", "beta", "--mod", "alpha"]);
    assert!(ran.stderr.contains("warning: `alpha` and `beta` both set `step`"), "{}", ran.stderr);
    assert_eq!((ran.status, &ran.json()[0]["key"]), (0, &json!("hour")));
}
