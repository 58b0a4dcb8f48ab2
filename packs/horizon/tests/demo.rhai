// The demo world.

fn test_the_demo_shows_every_step_of_the_profiles() {
    load("demo");
    advance("5min");
    let acted = fired().filter(|rule| rule.kept).map(|rule| rule.order);
    for rule in get("profiles", "attacker").rules {
        assert(`${rule.order}` in acted, `${rule.order} never acted`);
    }
    for event in all("events") {
        assert(events().some(|logged| logged.kind == event), `no event is a ${event}`);
    }
}

fn test_in_the_demo_the_freighter_escapes_and_then_finishes_its_trip() {
    load("demo");
    advance("5min");
    assert_eq(then::texts().filter(|text| text.starts_with("Mule")), [
        "Mule escapes to Haven", "Mule docks at Haven", "Mule undocks from Haven", "Mule enters Vega", "Mule enters Rigel",
        "Mule docks at Far Market", "Mule has finished its Dock order",
    ]);
}

/// The demo's ships after two minutes, with a save and a load after each stretch of so many seconds.
fn outcome(stretch) {
    load("demo");
    for done in range(0, 120, stretch) {
        advance(stretch);
        reload();
    }
    all("ship").map(|ship| [ship.name, ship.x, ship.y, ship.hull, ship.armor, ship.shield, ship.r, ship.jobs.len])
}

fn test_saving_and_loading_changes_nothing() {
    assert_eq(outcome(3), outcome(120));
}
