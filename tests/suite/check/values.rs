//! What is stored in fields.

use super::order;

#[test]
fn assignments() {
    order(
        r#"fleet.orbits.class = "mon""#,
        "error [mon] `class` cannot be `mon` = did you mean `moon`?",
    );
    order(
        "fleet.cycle_moves = fleet.speed",
        "error [fleet.speed] `cycle_moves` must be `true` or `false`, but this is a number",
    );
    order("fleet.ships[0].fuel = -1", "error [-1] `fuel` must be at least 0, but this is -1");
    order(
        "fleet.race = fleet.system",
        "error [fleet.system] `race` must be a `race`, but this is a `system`",
    );
    order(
        "fleet.max_speed = 1",
        "error [max_speed] `max_speed` of `fleet` is worked out, and cannot be set",
    );
    order(
        r#"rule.order.description = "x""#,
        "error [description] the catalogue `orders` cannot be changed while the game runs",
    );
    order(
        r#"fleet.race = "Terrans"; fleet.orbits = (); fleet.speed += 1; rule.state.seen = fleet"#,
        "",
    );
}

#[test]
fn the_fields_of_something_new() {
    order(
        r#"create("body", #{ id: 9, system: fleet.system, class: "mon", radus: 1 })"#,
        "error [mon] `class` cannot be `mon` = did you mean `moon`?
        error [radus] `body` has no field `radus` = did you mean `radius`?",
    );
    order(
        r#"fleet.enqueue("salvage", (), #{ rang: 5 })"#,
        "error [rang] `order` has no field `rang` = did you mean `range`?",
    );
    let row = "error [refuel_at_colny] `orders` has no row `refuel_at_colny` = did you mean `refuel_at_colony`?";
    order(r#"fleet.standing.push(#{ order: "refuel_at_colny" })"#, row);
    order(r#"fleet.standing = [#{ order: "refuel_at_colny", priority: fleet.id }]"#, row);
    order(r#"create("rule", #{})"#, "error [\"rule\"] a `rule` cannot be made with `create`");
}
