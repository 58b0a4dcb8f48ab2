//! Truncating division, and what is never used.

use super::{check, condition};

#[test]
fn division_of_whole_numbers() {
    let warning = "warning [/] dividing whole numbers drops the remainder = call `to_float()` on one of them, or write `(a / b).to_int()` if that is meant";
    condition("fleet.ships.count(|ship| ship.shields_on) / fleet.ships.len > 0.5", warning);
    condition("fleet.speed < 1 / 3 * fleet.max_speed", warning);
    condition("(fleet.ships.len / 2).to_int() > 100 / 4 + fleet.speed / 3", "");
}

#[test]
fn an_unused_script() {
    check(
        "//- rules/conditions/fuel_atmost.rhai\ntrue",
        "warning [] no row or step runs the script `conditions/fuel_atmost` = did you mean `conditions/fuel_at_most`?",
    );
    check(
        "//- rules/spare.rhai\ntrue",
        "warning [] no row or step runs the script `spare` = name it in a catalogue, as `script: \"spare\"`",
    );
    check("//- catalogues/conditions.ron\n{\"deployment_exceeded\": (removed: true)}", "");
}

#[test]
fn an_unused_param() {
    check(
        "//- catalogues/conditions.ron\n{\"fuel_30\": (params: (precent: 35))}",
        "warning [precent] no script of `fuel_30` reads the param `precent` = did you mean `percent`?",
    );
    check(
        "//- catalogues/schedule.ron\n{\"standing\": (params: (patience: 3))}",
        "warning [patience] no script of `standing` reads the param `patience`",
    );
    for script in [
        "false && params.limit > 0",
        "params[fleet.name] > 0",
        "fn over(given) { given.limit > 0 } over(params)",
        "rule.when.params.limit > 0",
    ] {
        let row = r#"{"trial": (script: "conditions/trial", params: (limit: 1))}"#;
        check(&format!("//- catalogues/conditions.ron\n{row}\n//- condition\n{script}"), "");
    }
}

#[test]
fn a_removed_row_that_the_base_still_names() {
    check(
        "//- catalogues/orders.ron\n{\"join_operational_group\": (removed: true)}",
        "warning [join_operational_group] `orders` has no row `join_operational_group` = a mod has removed it",
    );
}
