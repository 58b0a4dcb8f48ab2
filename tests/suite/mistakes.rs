//! A mistake in a pack or a world is refused, with its cause and the text at fault.

use crate::support::{Folder, WORLD, assert_error, aurora};

#[test]
fn in_worlds() {
    let mut game = aurora();
    for (right, wrong, cause, underlined) in [
        ("fuel: 28000", "feul: 28000", "did you mean `fuel`?", "feul"),
        ("fuel: 28000", "fuel: \"lots\"", "`fuel` must be a finite number", "lots"),
        ("fuel: 28000", "fuel: /* low */ -5", "`fuel` must be at least 0", "-5"),
        ("fuel: 28000", "fuel: 1e999", "a number must be finite", "1e999"),
        ("fuel: 28000", "fuel: NaN", "a number must be finite", "NaN"),
        ("fuel: 28000", "fuel: 1, fuel: 2", "`fuel` is given twice", "fuel"),
        ("fuel: 28000", "fuel_space: 1", "is worked out, and cannot be set", "fuel_space"),
        ("fleet: 2, class", "fleet: 9, class", "there is no `fleet` with the id 9", "9"),
        ("fleet: 2, class", "class", "this `ship` needs `fleet`", "("),
        ("id: 2, name: \"Bounty\"", "name: \"Bounty\"", "this `ship` needs `id`", "("),
        ("id: 2, name: \"Bounty\"", "id: 1", "there is already a `ship` with the id 1", "1"),
        ("id: 2, name: \"Bounty\"", "id: 2.5", "expected a whole number", "2.5"),
        ("body: \"Earth\"", "body: \"Erth\"", "did you mean `Earth`?", "Erth"),
        ("name: \"Luna\"", "name: \"Earth\"", "more than one `body` is named `Earth`", "Earth"),
        ("surveyed_by: [1]", "surveyed_by: [1, 7]", "there is no `race` with the id 7", "7"),
        ("class: \"moon\"", "class: \"mon\"", "did you mean `moon`?", "mon"),
        ("class: \"moon\"", "class: moon", "put text in quotes", "moon"),
        ("class: \"moon\"", "orbits: \"Luna\"", "centred on itself", "("),
        ("population: [", "populations: [", "did you mean `population`?", "populations"),
        (
            "(order: 4)",
            "(order: \"survey_nerest_body\")",
            "did you mean `survey_nearest_body`?",
            "survey_nerest_body",
        ),
        (
            "(order: 4)",
            "(order: 4, priority: 1)",
            "two rules in `standing` have the priority 1",
            "(",
        ),
        ("(order: 4)", "(order: 4, params: (cuont: 2))", "did you mean `count`?", "("),
        ("\"move_to_location\"", "\"move\"", "`actions` has no row `move`", "move"),
        ("\"body:2\"", "2", "expected `\"kind:id\"`", "2"),
        ("radius: 1737", "radius: 1737 fixed: true", "expected comma", "fixed"),
        ("race: [", "format: 2, race: [", "this save has format 2", "2"),
    ] {
        assert!(WORLD.contains(right));
        assert_error(
            &game.load_text("world.ron", &WORLD.replacen(right, wrong, 1)).unwrap_err(),
            cause,
            underlined,
        );
    }
}

#[test]
fn in_json() {
    let mut game = aurora();
    let error = game
        .load_text("w.json", "{\"race\": [{\"id\": 1,\n \"name\": \"É\", \"npr\": 1}]}")
        .unwrap_err();
    assert_error(&error, "`npr` must be `true` or `false`", "1");
    assert_eq!(error.span().unwrap().to_string(), "w.json:2:22");
    assert_error(&game.load_text("w.json", "{} more").unwrap_err(), "trailing characters", "more");
}

#[test]
fn in_packs() {
    const ORDER: &str = "rules/orders/refuel_at_colony.rhai";
    for (path, text, cause, underlined) in [
        (
            "catalogues/pack.ron",
            r#"(name: "x", depends: ["aurroa"])"#,
            "did you mean `aurora`?",
            "aurroa",
        ),
        (
            "catalogues/pack.ron",
            r#"(name: "x", depends: ["aurora ^9"])"#,
            "needs `aurora` ^9",
            "aurora ^9",
        ),
        ("catalogues/pack.ron", r#"(name: "x", depends: ["x"])"#, "in a circle", "x"),
        (
            "catalogues/pack.ron",
            r#"(name: "x", verison: "1")"#,
            "did you mean `version`?",
            "verison",
        ),
        ("catalogues/condition.ron", "{}", "did you mean `conditions`?", ""),
        (
            "catalogues/conditions.ron",
            r#"{"fuel_30": (sumary: "x")}"#,
            "did you mean `summary`?",
            "sumary",
        ),
        (
            "catalogues/conditions.ron",
            r#"{"fuel_30": (params: (percent: "35"))}"#,
            "`percent` must be a finite number",
            "35",
        ),
        (
            "catalogues/conditions.ron",
            r#"{"new": (id: 10)}"#,
            "`10` already names the row `fuel_30`",
            "10",
        ),
        (
            "catalogues/conditions.ron",
            r#"{"new": (like: "fuel_1O")}"#,
            "did you mean `fuel_10`?",
            "fuel_1O",
        ),
        (
            "catalogues/conditions.ron",
            r#"{"new": (script: "conditions/fuel_atmost")}"#,
            "did you mean `conditions/fuel_at_most`?",
            "conditions/fuel_atmost",
        ),
        ("catalogues/conditions.ron", r#"{"a": (), "a": ()}"#, "`a` is given twice", "a"),
        (
            "catalogues/conditions.ron",
            r#"{"fuel_33": (removed: true)}"#,
            "there is no row `fuel_33`",
            "fuel_33",
        ),
        (
            "catalogues/orders.ron",
            r#"{"survey_five_bodies": (params: (count: 2.5))}"#,
            "`count` must be a whole number",
            "2.5",
        ),
        (
            "catalogues/schema.ron",
            r#"{"ship": (fields: {"ammo": "flaot"})}"#,
            "did you mean `float`?",
            "flaot",
        ),
        (
            "catalogues/schema.ron",
            r#"{"ship": (fields: {"name": "text"})}"#,
            "`ship` already has a field `name`",
            "name",
        ),
        (
            "catalogues/schema.ron",
            r#"{"ship": (fields: {"twice": (derived: "2 * shp.fuel")})}"#,
            "did you mean `ship`?",
            "shp",
        ),
        (
            "catalogues/schedule.ron",
            r#"{"standing": (stop: "has_order")}"#,
            "did you mean `has_orders`?",
            "has_order",
        ),
        (
            "catalogues/schedule.ron",
            r#"{"tidy": (each: "fleet")}"#,
            "needs `script`, `rules`",
            "tidy",
        ),
        (
            "catalogues/schedule.ron",
            r#"{"construction": (every: "soon")}"#,
            "not a length of time",
            "soon",
        ),
        (ORDER, "let a = 1;\nlet b = (a;", "expecting `)`", ""),
        (ORDER, "flete.diverted", "did you mean `fleet`?", "flete"),
        (
            ORDER,
            "fn low() { fleet.diverted } low()",
            "a function sees only its own arguments",
            "fleet",
        ),
        (ORDER, "fleet.ships.len.max(settings::dya) > 0", "did you mean `day`?", "dya"),
        (ORDER, "settings::mnth > 0", "did you mean `month`?", "mnth"),
        (ORDER, "orders::sned(fleet, 1, 2)", "did you mean `send`?", "sned"),
        (ORDER, "orders::send(fleet)", "`send` takes 3 arguments, but is given 1", "send"),
        (ORDER, "ordres::send(fleet)", "there is no library `ordres`", "ordres"),
        (ORDER, "let n = 0; [1].for_each(|| n += 1); true", "a closure cannot assign to `n`", "n"),
        (ORDER, r#"eval("true")"#, "eval", "eval"),
        (ORDER, "fn wrap() { loop { this = [this]; } } true", "this", "this"),
        (ORDER, r#"import "other" as other; true"#, "import", "import"),
        ("rules/lib/mine.rhai", "const LIMIT = 5;", "a library holds only functions", "const"),
    ] {
        let Err(error) = Folder::with_mod(&[(path, text)]).runtime() else {
            panic!("accepted: {text}")
        };
        assert_error(&error, cause, underlined);
        assert!(error.span().unwrap().file().replace('\\', "/").ends_with(path), "{error}");
    }
}
