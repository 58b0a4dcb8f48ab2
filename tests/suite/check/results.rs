//! What a script gives, and whether it may write.

use super::{check, condition, order};

#[test]
fn the_wrong_result() {
    condition(
        "fleet.ships.len",
        "error [fleet.ships.len] the script must give `true` or `false`, but gives a whole number",
    );
    condition(
        "let low = fleet.speed < 5;",
        "error [let] the script must give `true` or `false`, but gives nothing",
    );
    order(
        "if fleet.diverted { return; }",
        "error [return] the script must give `true` or `false`, but gives nothing",
    );
    check(
        "//- order\ndone()",
        "error [done()] the script must give `true` or `false`, but gives an answer",
    );
    check(
        "//- action\ntrue",
        "error [true] the script must give `done()`, `failed(..)` or `wait(..)`, but gives `true` or `false`",
    );
    check(
        "//- rules/passes/sub_pulse_length.rhai\n\"1h\"",
        "error [\"1h\"] the script must give a number, but gives text",
    );
}

#[test]
fn a_result_that_may_be_missing() {
    let warning = "warning [if] the script must give `true` or `false`, but may give nothing";
    condition("if fleet.diverted { true }", warning);
    condition("if fleet.diverted { return true; }", warning);
    condition("loop { if fleet.diverted { return true; } }", "");
    condition(
        r#"switch fleet.orbits.class { "planet" | "moon" => true, "asteroid" | "comet" => false }"#,
        "",
    );
    condition(r#"if fleet.diverted { true } else { throw "no" }"#, "");
}

#[test]
fn writing_from_where_the_world_is_only_read() {
    let cause = "changes the world, which cannot be done from here";
    let help = "conditions, derived fields and a step's `when`, `select` and `pulse` only read";
    condition("fleet.speed = 1; true", &format!("error [speed] this assignment {cause} = {help}"));
    condition(
        "rule.state.seen = true; true",
        &format!("error [seen] this assignment {cause} = {help}"),
    );
    condition("random() < 0.5", &format!("error [random] `random` {cause} = {help}"));
    condition(
        r#"orders::announce(fleet, "", fleet); true"#,
        &format!("error [log] `log` {cause} = {help}"),
    );
    order(
        "fleet.ships.some(|ship| { delete(ship); true })",
        &format!(
            "error [delete] `delete` {cause} = a closure given to a collection only reads: use a `for` loop"
        ),
    );
    condition(
        "let seen = #{}; seen.fleet = 1; let list = []; list.push(seen); list[0].fleet > 0",
        "",
    );
}
