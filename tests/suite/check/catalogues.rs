//! Several mistakes in catalogues are found together.

use super::check;

#[test]
fn in_merging() {
    check(
        r#"//- catalogues/conditions.ron
        {"one": (like: "fuel_1O"), "two": (after: "msp_1O")}
        //- catalogues/orders.ron
        {"three": (like: "refuel_at_colny")}"#,
        "error [fuel_1O] there is no row `fuel_1O` = did you mean `fuel_10`?
        error [msp_1O] there is no row `msp_1O` = did you mean `msp_10`?
        error [refuel_at_colny] there is no row `refuel_at_colny` = did you mean `refuel_at_colony`?",
    );
}

#[test]
fn in_the_schema() {
    check(
        r#"//- catalogues/schema.ron
        {"ship": (fields: {"ammo": "flaot", "home": "sytem"})}"#,
        "error [flaot] `flaot` is not a type or a kind = did you mean `float`?
        error [sytem] `sytem` is not a type or a kind = did you mean `system`?",
    );
}

#[test]
fn in_the_schedule_and_the_settings() {
    check(
        r#"//- catalogues/schedule.ron
        {"conditional": (each: "flet"), "empty_fleets": (each: "shp")}
        //- catalogues/settings.ron
        {"day": "long"}"#,
        "error [flet] there is no kind `flet` = did you mean `fleet`?
        error [shp] there is no kind `shp` = did you mean `ship`?
        error [long] `day` must be a finite number, but this is the text `long`",
    );
}

#[test]
fn in_rows_and_their_scripts() {
    check(
        r#"//- catalogues/conditions.ron
        {
            "fuel_30": (sumary: "x", display_ordr: 1),
            "lost": (script: "conditions/fuel_atmost"),
            "trial": (script: "conditions/trial"),
        }
        //- condition
        fleet.divertd"#,
        "error [sumary] `conditions` has no field `sumary` = did you mean `summary`?
        error [display_ordr] `conditions` has no field `display_ordr` = did you mean `display_order`?
        error [conditions/fuel_atmost] no loaded pack has the script `rules/conditions/fuel_atmost.rhai` = did you mean `conditions/fuel_at_most`?
        error [divertd] `fleet` has no field `divertd` = did you mean `diverted`?",
    );
}
