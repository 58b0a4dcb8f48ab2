//! Comparisons that can never be true.

use super::{check, condition};

const MON: &str = "error [mon] `class` is never `mon` = did you mean `moon`?";

#[test]
fn a_choice_that_a_field_does_not_have() {
    for test in [
        r#"body.class == "mon""#,
        r#""mon" != body.class"#,
        r#"body.class in ["planet", "mon"]"#,
        r#"switch body.class { "comet" | "mon" => true, _ => false }"#,
        r#"body.orbits?.class == "mon""#,
        r#"{ let class = body.class; class == "mon" }"#,
        r#"has_class(body, "moon") || has_class(body, "mon")"#,
    ] {
        let helper = "fn has_class(body, class) { body.class == class }";
        condition(&format!("{helper} fleet.system.bodies.some(|body| {test})"), MON);
    }
    check(
        r#"//- catalogues/schema.ron
        {"body": (fields: {"small": (derived: "body.name == \"\" || body.class == \"mon\"")})}"#,
        MON,
    );
    condition(
        r#"fleet.orbits.class == "star""#,
        "error [star] `class` is never `star` = the choices are `planet`, `moon`, `asteroid`, `comet`",
    );
}

#[test]
fn a_choice_of_a_param_a_kind_or_a_row() {
    check(
        r#"//- catalogues/conditions.ron
        {"trial": (script: "conditions/trial", params: (pace: (value: "slow", one_of: ["slow", "fast"])))}
        //- condition
        params.pace == "fast" || params.pace == "fsat""#,
        "error [fsat] `pace` is never `fsat` = did you mean `fast`?",
    );
    condition(
        r#"fleet.queue[0].target.kind == "bdy""#,
        "error [bdy] `kind` is never `bdy` = did you mean `body`?",
    );
    let salvge = "error [salvge] `actions` has no row `salvge` = did you mean `salvage`?";
    condition(r#"fleet.queue[0].action == "salvge""#, salvge);
    condition(r#"fleet.queue[0].action in ["join_fleet", "salvge"]"#, salvge);
}

#[test]
fn types_that_are_never_equal() {
    condition(r#"fleet.speed == "5""#, "error [==] a number is never equal to text");
    condition(
        "fleet.diverted == 1",
        "error [==] `true` or `false` is never equal to a whole number",
    );
    condition(
        r#"fleet.race == "Terrans""#,
        "error [==] a `race` is never equal to text = compare its `name` or its `id`",
    );
    condition(r#"fleet.speed < "5""#, "error [<] `<` is never true of a number and text");
    condition(
        "fleet.ships > 2",
        "error [>] `>` is never true of a collection and a whole number = compare its `len`",
    );
    condition(
        r#"switch fleet.queue[0].action { "salvage" => true, _ => false }"#,
        "error [salvage] a `switch` on a row of `actions` never takes a case of text = switch on its `key`, `kind` or `name`",
    );
}

#[test]
fn what_is_only_doubtful() {
    condition("fleet.race == fleet.system", "warning [==] a `race` is never equal to a `system`");
    condition(
        "fleet.ships == ()",
        "warning [==] a collection is never equal to nothing = ask whether it `is_empty`",
    );
    condition(
        "fleet.ships.some(|ship| ship.fuel < 0)",
        "warning [<] this is never true, since `fuel` is at least 0",
    );
    condition("fleet.ships.some(|ship| ship.fuel <= 0)", "");
}
