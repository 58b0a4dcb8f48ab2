// Each `test_` function starts from an empty world. `watchbill docs host helpers` lists what it can call.

/// An idle fleet with the new order, in one of the game's own test worlds.
fn salvager() {
    load("chain");
    let fleet = get("fleet", "Fleet");
    fleet.standing = [#{ order: "starter_salvage" }];
    fleet
}

fn test_the_largest_wreck_comes_before_the_nearest() {
    let fleet = salvager();
    create("wreck", #{ system: "Home", x: 1e6, tons: 500 });
    let largest = create("wreck", #{ system: "Home", x: 9e6, tons: 8000 });
    run_pass("standing");
    assert_eq(fleet.queue.map(|order| [order.action, order.target]), [["salvage", largest]]);
}

fn test_a_small_wreck_is_left() {
    let fleet = salvager();
    create("wreck", #{ system: "Home", x: 1e6, tons: 499 });
    run_pass("standing");
    assert(fleet.queue.is_empty);
}

fn test_fuel_is_low_from_35_percent() {
    let fleet = salvager();
    let ship = fleet.ships[0];    // its tanks hold 100,000 litres
    ship.fuel = 35_001;
    assert(!holds(fleet, "fuel_30"));
    ship.fuel = 35_000;
    assert(holds(fleet, "fuel_30"));
}
