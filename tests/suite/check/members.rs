//! Fields, params and keys.

use super::{check, condition, order};

const FEUL: &str = "error [feul] `ship` has no field `feul` = did you mean `fuel`?";

#[test]
fn a_field_is_found_wherever_it_is_read() {
    condition("fleet.ships.some(|ship| ship.feul < 5)", FEUL);
    condition(r#"fleet.ships[0]["feul"] < 5"#, FEUL);
    condition("(fleet.ships.first()?.feul ?? 0.0) < 5", FEUL);
    order("for ship in fleet.ships { ship.feul = 0; }", FEUL);
    order("print(`${fleet.ships[0].feul} left`)", FEUL);
    order(r#"fleet.ships.update("feul", |ship| 0)"#, FEUL);
    order("if fleet.diverted { throw fleet.ships[0].feul; }", FEUL);
}

#[test]
fn and_in_code_that_is_not_lowered() {
    order("let list = []; list.push(fleet.ships[0].feul)", FEUL);
    order("try { fleet.speed = 1; } catch { fleet.ships[0].feul }", FEUL);
    order("do { fleet.ships[0].feul += 1; } while fleet.diverted", FEUL);
    order("switch fleet.id { 1 if fleet.diverted => fleet.ships[0].feul, _ => 0 }", FEUL);
    order("fleet.ships.to_array().filter(|ship| ship.feul > 0)", FEUL);
    order("let low = || fleet.ships[0].feul; low.call()", FEUL);
    order(
        "fn down(ship, n) { if n > 0 { down(ship, n - 1) } else { ship.feul } } down(fleet.ships[0], fleet.id)",
        FEUL,
    );
}

#[test]
fn and_in_every_sort_of_script() {
    check("//- outcome\nall(\"ship\").sum(|ship| ship.feul)", FEUL);
    check(
        "//- catalogues/schema.ron\n{\"ship\": (fields: {\"twice\": (derived: \"2 * ship.feul\")})}",
        FEUL,
    );
    check("//- rules/after_load.rhai\nfor ship in all(\"ship\") { warn(`${ship.feul}`); }", FEUL);
    check("//- rules/passes/burn_fuel.rhai\nfleet.ships[0].feul -= distance;", FEUL);
    check(
        r#"//- catalogues/commands.ron
        {"trial": (script: "commands/trial", args: (ships: "[ship]"))}
        //- command
        ships[0].feul"#,
        FEUL,
    );
    check(
        "//- rules/lib/mine.rhai\nfn low(x) { x.feul < 5 }\n//- condition\nmine::low(fleet.ships[0])",
        FEUL,
    );
}

#[test]
fn a_library_that_nothing_calls_is_checked_alone() {
    check("//- rules/lib/mine.rhai\nfn total() { all(\"ship\").sum(|ship| ship.feul) }", FEUL);
    // The argument's name only suggests its kind.
    check(
        "//- rules/lib/mine.rhai\nfn low(ship) { ship.feul < 5 }",
        &FEUL.replace("error", "warning"),
    );
}

#[test]
fn what_has_no_such_field() {
    condition(
        "fleet.queue[0].target.radus > 0",
        "error [radus] no kind has a field `radus` = did you mean `radius`?",
    );
    condition(
        "fleet.ships.fuel > 0",
        "error [fuel] a collection has no field `fuel` = each of its members has: use `sum`, `some`, `first` or a `for` loop",
    );
    condition(
        "fleet.ships.first == ()",
        "error [first] a collection has no field `first` = it is a function: write `first()`",
    );
    condition(
        "let limits = #{ lower: 1 }; limits.lowr > 0",
        "error [lowr] this map has no key `lowr` = did you mean `lower`?",
    );
    condition(
        "fleet.ships[0.5].shields_on",
        "error [0.5] an index of a collection must be a whole number, but this is a number",
    );
}

#[test]
fn a_param_that_one_row_lacks() {
    check(
        r#"//- catalogues/conditions.ron
        {"fuel_5": (script: "conditions/fuel_at_most", params: (precent: 5))}"#,
        "error [percent] `fuel_5` has no param `percent` = did you mean `precent`?
        warning [precent] no script of `fuel_5` reads the param `precent`",
    );
}

#[test]
fn a_param_that_rules_fill_in_has_its_declared_type() {
    check(
        r#"//- catalogues/conditions.ron
        {"trial": (script: "conditions/trial", params: (mate: (value: None, type: "ship?")))}
        //- condition
        params.mate != () && params.mate.feul > 0"#,
        FEUL,
    );
}
