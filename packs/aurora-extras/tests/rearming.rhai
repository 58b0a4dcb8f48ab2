// `loadout`, `ordnance_at_most`, and the order and the action `rearm`.

/// The fleet, with 20 in magazines that hold 400.
fn warship() {
    let fleet = given::fleet_of(#{ ordnance_capacity: 400 });
    fleet.ships[0].ordnance = 20;
    fleet
}

fn cases_low_ordnance() {
    #{
        "a quarter of the magazines": [(), 100, true], "just above": [(), 101, false],
        "a quarter of the loadout": [200, 50, true], "just above that": [200, 51, false],
        "a loadout of nothing": [0, 0, false],
    }
}

fn test_low_ordnance(loadout, ordnance, expected) {
    let fleet = warship();
    if loadout != () { command("set_loadout", #{ ship: "Beagle", ordnance: loadout }); }
    fleet.ships[0].ordnance = ordnance;
    assert_eq(holds(fleet, "ordnance_at_most"), expected);
}

fn test_a_ship_with_no_magazines_is_never_low() {
    assert(!holds(given::fleet(), "ordnance_at_most"));
}

fn test_a_loadout_must_fit() {
    let fleet = warship();
    assert_eq(refusal("set_loadout", #{ ship: "Beagle", ordnance: 401 }), "That is more than the magazines of Beagle hold");
    command("set_loadout", #{ ship: "Beagle", ordnance: 400 });
    assert_eq(fleet.ships[0].loadout, 400);
}

fn test_it_picks_the_nearest_colony_that_can_load_ordnance() {
    let fleet = warship();
    given::colony("Empty", "Home", 1, #{ spaceport: true });
    given::colony("No Port", "Home", 2, #{ ordnance: 1000 });
    assert_eq([then::plan(fleet, "rearm"), then::no_destinations()], [[], 1]);
    given::colony("Arsenal", "Near", 3, #{ ordnance: 1000, cargo_shuttles: true });
    assert_eq(then::plan(fleet, "rearm"), then::in_near(["rearm Arsenal"]));
    command("set_loadout", #{ ship: "Beagle", ordnance: 20 });
    assert_eq(then::plan(fleet, "rearm"), []);
}

fn test_it_loads_up_to_the_loadout_at_20_seconds_each() {
    let fleet = warship();
    let colony = given::colony("Arsenal", "Home", 0, #{ ordnance: 1000, spaceport: true });
    command("set_loadout", #{ ship: "Beagle", ordnance: 120 });
    fleet.enqueue("rearm", colony);
    then::takes(fleet, 100 * 20);
    assert_eq([fleet.ships[0].ordnance, colony.ordnance], [120, 900]);
}

fn test_a_short_stock_goes_to_one_ship_after_another() {
    let fleet = warship();
    given::add_ship(fleet, #{ ordnance_capacity: 100 }, #{});
    let colony = given::colony("Arsenal", "Home", 0, #{ ordnance: 410, spaceport: true });
    player::conditional(fleet, "ordnance_at_most", "rearm", #{});
    advance("1d");
    assert_eq([fleet.ships.map(|ship| ship.ordnance), colony.ordnance], [[400, 30], 0]);
}
