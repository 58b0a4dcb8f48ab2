//! Functions, and what they are given.

use super::{check, condition, order};

#[test]
fn unknown_functions() {
    condition(
        "fleet.ships.sone(|ship| true)",
        "error [sone] there is no function `sone` = did you mean `some`?",
    );
    condition(
        "flor(fleet.speed) > 0",
        "error [flor] there is no function `flor` = did you mean `floor`?",
    );
    condition(
        "watched(fleet)",
        "error [watched] there is no function `watched` = did you mean `orders::watched`?",
    );
    condition(
        "fleet.diverted()",
        "error [diverted] there is no function `diverted` = it is a field, and takes no brackets",
    );
    condition("previous()", "error [previous] no earlier pack has a script at this path");
}

#[test]
fn argument_counts() {
    condition("now(1) > 0", "error [now] `now` takes 0 arguments, but is given 1");
    order(
        "fleet.route_to()",
        "error [route_to] `route_to` takes 2 or 3 arguments, but is given 1 = what stands before the dot is the first",
    );
    condition(
        "fn low(x) { x < 1 } low(1, 2)",
        "error [low] `low` takes 1 argument, but is given 2",
    );
    condition("orders::watched()", "error [watched] `watched` takes 1 argument, but is given 0");
    condition(
        "fleet.ships.some(|a, b| true)",
        "error [|a, b| true] this closure must take exactly one argument",
    );
}

#[test]
fn argument_types() {
    order(
        r#"fleet.enqueue("salvage", fleet.system.wrecks.filter(|wreck| wreck.tons > 0))"#,
        "error [fleet.system.wrecks.filter(|wreck| wreck.tons > 0)] `target` of `enqueue` must be an entity, but this is a collection",
    );
    check(
        "//- action\nwait(\"1d\")",
        "error [\"1d\"] `seconds` of `wait` must be a number, but this is text",
    );
    condition(
        "fleet.count() > 0",
        "error [count] `list` of `count` must be a collection or an array of entities, but this is a `fleet`",
    );
    condition(
        "sqrt(fleet.id) > 0",
        "error [sqrt] `sqrt` cannot take a whole number = call `to_float()` first",
    );
    order(
        "fleet.ships.reverse()",
        "error [reverse] `reverse` cannot take a collection = call `to_array()` first",
    );
    order(r#"fleet.ships[0].enqueue("salvage")"#, "error [enqueue] a `ship` has no queue");
}

#[test]
fn what_closures_give() {
    condition(
        "fleet.ships.some(|ship| ship.fuel)",
        "error [|ship| ship.fuel] this closure must give `true` or `false`, but gives a number",
    );
    condition(
        "fleet.ships.sum(|ship| ship.name) > 0",
        "error [|ship| ship.name] this closure must give a number, but gives text",
    );
}

#[test]
fn kinds_rows_actions_and_events() {
    condition(
        r#"all("wrek").is_empty"#,
        "error [wrek] there is no kind `wrek` = did you mean `wreck`?",
    );
    condition(
        r#"get("conditions", "fuel_3O") == rule.when"#,
        "error [fuel_3O] `conditions` has no row `fuel_3O` = did you mean `fuel_30`?",
    );
    order(
        r#"fleet.log("out_of_feul", "")"#,
        "error [out_of_feul] `events` has no row `out_of_feul` = did you mean `out_of_fuel`?",
    );
    // It is shown where it is written, and not in the library that uses it.
    order(
        r#"orders::send_or_report(fleet, rule, "salvge", all("wreck").nearest(fleet))"#,
        "error [salvge] `actions` has no row `salvge` = did you mean `salvage`?",
    );
}

#[test]
fn operands_and_tests() {
    condition("fleet.name * 2 > 0", "error [*] `*` needs numbers, but is given text");
    condition(
        "fleet.speed + fleet.diverted > 0",
        "error [+] `+` needs numbers, but is given `true` or `false`",
    );
    order(
        "if fleet.ships.first() { return false; }",
        "error [fleet.ships.first()] a test must be `true` or `false`, but this is a `ship` = to ask whether there is one, write `!= ()`",
    );
    condition(
        "fleet.diverted && !fleet.speed",
        "error [fleet.speed] a test must be `true` or `false`, but this is a number",
    );
    order("for ship in fleet {}", "error [fleet] `for` cannot go over a `fleet`");
}
