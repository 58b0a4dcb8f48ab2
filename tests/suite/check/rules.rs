//! Rules that can never fire.

use super::check;

/// A fleet with these lists, under a mod of these files.
#[track_caller]
fn world(files: &str, lists: &str, expected: &str) {
    let fleet = format!("fleet: [(id: 1, race: 1, system: 1, {lists})]");
    check(
        &format!("{files}\n//- world.ron\n(race: [(id: 1)], system: [(id: 1)], {fleet})"),
        expected,
    );
}

/// Each rule is given as its condition, and any further fields.
#[track_caller]
fn conditional(files: &str, rules: &[&str], expected: &str) {
    let rules = rules.iter().map(|rule| format!("(order: \"clear_orders\", when: {rule}),"));
    world(files, &format!("conditional: [{}]", rules.collect::<String>()), expected);
}

fn shadowed(later: &str, earlier: &str) -> String {
    format!(
        "warning [{later}] rule 2 (`clear_orders` when `{later}`) can never fire = \
        rule 1 (`clear_orders` when `{earlier}`) comes first, holds whenever this does, and ends the scan"
    )
}

#[test]
fn a_stricter_condition_below_a_looser() {
    let [ten, thirty] = [r#""fuel_10""#, r#""fuel_30""#];
    conditional("", &[thirty, ten], &shadowed("fuel_10", "fuel_30"));
    conditional("", &[thirty, thirty], &shadowed("fuel_30", "fuel_30"));
    conditional(
        "",
        &[r#""fuel_10", when_params: (percent: 40)"#, thirty],
        &shadowed("fuel_30", "fuel_10"),
    );
    conditional("", &[ten, thirty], "");
    conditional("", &[r#""msp_20""#, ten], "");
}

#[test]
fn unless_the_scan_can_get_there() {
    let [ten, thirty] = [r#""fuel_10""#, r#""fuel_30""#];
    conditional("", &[r#""fuel_30", continues: true"#, ten], "");
    conditional("", &[thirty, r#""fuel_10", interrupts: true"#], "");
    conditional("", &[thirty, r#""msp_20", continues: true"#, ten], "");
    conditional(
        "//- catalogues/schedule.ron\n{\"conditional\": (stop: \"never\")}",
        &[thirty, ten],
        "",
    );
}

#[test]
fn the_direction_comes_from_the_script() {
    // Which of a low limit and a high one holds whenever the other does, if either.
    for (script, looser) in [
        ("fleet.speed > params.limit", Some("low")),
        ("!(fleet.speed > params.limit)", Some("high")),
        ("fleet.ships.all(|ship| ship.fuel - params.limit * 2 >= 0)", Some("low")),
        ("fleet.ships.filter(|ship| ship.fuel < params.limit).is_empty", Some("low")),
        (
            "for ship in fleet.ships { if ship.fuel < params.limit { return true; } } false",
            Some("high"),
        ),
        ("fleet.x > 0 && fleet.y < fleet.x * params.limit", Some("high")),
        ("fleet.y < fleet.x * params.limit", None),
        ("fleet.speed == params.limit", None),
        ("fleet.speed > params.limit && fleet.speed < 2 * params.limit", None),
        ("fleet.speed > params.limit * 1.0 && rule.priority > 1", None),
    ] {
        let files = format!(
            r#"//- catalogues/conditions.ron
            {{"low": (script: "conditions/trial", params: (limit: 1)), "high": (like: "low", params: (limit: 2))}}
            //- condition
            {script}"#
        );
        for [first, second] in [["low", "high"], ["high", "low"]] {
            let expected =
                if looser == Some(first) { shadowed(second, first) } else { String::new() };
            conditional(&files, &[&format!("{first:?}"), &format!("{second:?}")], &expected);
        }
    }
}

#[test]
fn after_a_rule_that_always_stops_or_a_copy() {
    world(
        "",
        r#"conditional: [(when: "fuel_10", order: "clear_orders", priority: 7), (order: "refuel_at_colony", priority: 3)]"#,
        "warning [fuel_10] rule 7 (`clear_orders` when `fuel_10`) can never fire = rule 3 (`refuel_at_colony`) comes first, and always ends the scan",
    );
    world(
        "",
        r#"standing: [(order: "survey_nearest_body"), (order: "refuel_at_colony"), (order: "survey_nearest_body")]"#,
        "warning [survey_nearest_body] rule 3 (`survey_nearest_body`) repeats rule 1 = it is reached only when that one has just found nothing to do",
    );
    conditional(
        "",
        &[r#""none""#],
        "warning [none] rule 1 (`clear_orders` when `none`) can never fire = its condition never holds",
    );
}

#[test]
fn in_a_profile_with_no_world() {
    for (script, expected) in [
        (
            "if fleet.diverted { return true; } fleet.speed = 1; true",
            "warning [last] rule 2 (`clear_orders`) can never fire = rule 1 (`trial`) comes first, and always ends the scan",
        ),
        ("if fleet.diverted { return false; } fleet.speed = 1; true", ""),
    ] {
        let files = r#"//- catalogues/schema.ron
            {"profiles": (catalogue: true, fields: {"rules": "rules"})}
            //- catalogues/profiles.ron
            {"slow": (rules: {"first": (order: "trial"), "last": (order: "clear_orders")})}
            //- catalogues/schedule.ron
            {"decide": (each: "fleet", rules_of: "profiles:slow")}"#;
        check(&format!("{files}\n//- order\n{script}"), expected);
    }
}
