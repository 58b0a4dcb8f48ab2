// Moving, burning fuel, and running out of orders.

fn under_way(x) {
    let fleet = given::fleet();
    fleet.enqueue("move_to_location", given::body("Away", "Home", x, #{}));
    fleet
}

fn test_a_fleet_moves_at_its_speed_and_burns_fuel_by_distance() {
    let fleet = under_way(1e9);
    advance("10h");
    assert_near(fleet.x, 36e6, 0.01);
    assert_near(fleet.ships[0].fuel, 49_900, 1e-6);
    fleet.speed = 500;
    advance("10h");
    assert_near(fleet.x, 54e6, 0.01);
    assert_near(fleet.ships[0].fuel, 49_850, 1e-6);
}

fn test_no_fleet_outruns_its_slowest_ship_and_a_carried_one_burns_nothing() {
    let fleet = under_way(1e9);
    let carried = given::add_ship(fleet, #{ fuel_per_hour: 5, max_speed: 10 }, #{ mothership: fleet.ships[0] });
    fleet.speed = 9000;
    advance("1h");
    assert_near(fleet.x, 3.6e6, 0.01);
    assert_eq(carried.fuel, 0);
}

fn test_the_length_of_the_increment_does_not_change_a_journey() {
    for step in ["20min", "1d", "30d"] {
        let fleet = under_way(3.6e8);
        set_step(step);
        then::takes(fleet, 100 * 3600);
        assert_near(fleet.ships[0].fuel, 49_000, 1e-6);
    }
}

fn test_a_day_has_48_sub_pulses_and_a_cycled_order_waits_for_the_next() {
    for row in [["1h", 2], ["1d", 48], ["5d", 48]] {
        let fleet = given::fleet();
        let first = fleet.enqueue("move_to_location").id;
        fleet.cycle_moves = true;
        set_step(row[0]);
        advance(row[0]);
        assert_eq(fleet.queue[0].id - first, row[1]);
    }
}

fn test_cycle_moves_puts_a_finished_order_at_the_back() {
    let fleet = under_way(3.6e6);
    fleet.enqueue("move_to_location", given::body("Back", "Home", 0, #{}));
    fleet.cycle_moves = true;
    advance("90min");
    assert_eq(then::queue(fleet), ["move_to_location Back", "move_to_location Away"]);
    assert_eq(then::events_of(fleet), []);
}

fn test_a_player_fleet_stops_when_a_tank_is_empty_and_says_so_once() {
    let fleet = under_way(1e9);
    fleet.ships[0].fuel = 100;
    advance("3d");
    fleet.queue = [#{ action: "move_to_location", target: "body:Away" }];
    advance("2d");
    assert_near(fleet.x, 36e6, 0.01);
    assert_eq([then::texts_of(fleet), fleet.queue[0].stage], [["Fleet has run out of fuel"], "stalled"]);
    fleet.ships[0].fuel = 10;
    advance("1d");
    assert_near(fleet.x, 39.6e6, 0.01);
    assert_eq(then::events_of(fleet).len, 2);
}

fn test_an_npr_goes_on_with_empty_tanks() {
    let fleet = under_way(3.6e7);
    fleet.race = "Swarm";
    fleet.ships[0].fuel = 1;
    then::takes(fleet, 36_000);
    assert_eq(fleet.ships[0].fuel, 0);
}

fn test_a_fleet_meets_an_orbiting_moon_and_stays_with_it() {
    let fleet = given::fleet();
    let planet = given::body("Planet", "Home", 0, #{ orbit_radius: 2e8, orbit_period: 1e7 });
    let moon = given::body("Moon", "Home", 0, #{ orbits: planet, orbit_radius: 4e5, orbit_period: 1e5, orbit_phase: 90 });
    assert_near(moon.x, 2e8, 0.001);
    assert_near(moon.y, 4e5, 0.001);
    fleet.enqueue("move_to_location", moon);
    advance("5d");
    assert_eq([fleet.queue.len, fleet.orbits, distance(fleet, moon)], [0, moon, 0]);
    // The moon is never more than 400,000 km off a circle of 200,000,000, at 3,600,000 km to 10 litres.
    assert_near(fleet.ships[0].fuel, 50_000 - 555.6, 1.5);
}

fn test_a_fleet_catches_a_slower_one() {
    let fleet = given::fleet();
    let quarry = given::other_fleet("Quarry", "Home", 3.6e7, #{ max_speed: 500 }, #{});
    quarry.enqueue("move_to_location", given::body("Away", "Home", 1e9, #{}));
    fleet.enqueue("move_to_location", quarry);
    then::takes(fleet, 72_000);
    assert_near(fleet.x, 7.2e7, 1);
}

fn test_a_fleet_stops_in_the_sub_pulse_after_its_target_is_deleted() {
    let fleet = given::fleet();
    let wreck = given::place("wreck", "Hulk", "Home", 1e9, #{ tons: 10 });
    fleet.enqueue("move_to_location", wreck);
    // It takes 2.4 hours, so the wreck is gone during the fifth half hour.
    given::other_fleet("Breaker", "Home", 1e9, #{ salvage_rate: 100 }, #{}).enqueue("salvage", wreck);
    advance("1d");
    assert(fleet.queue.is_empty);
    assert_near(fleet.x, 2.5 * 3_600_000, 1);
}

fn test_an_order_with_a_range_stops_short() {
    let fleet = given::fleet();
    fleet.enqueue("move_to_location", given::body("Away", "Home", 1e7, #{}), #{ range: 4e6 });
    advance("1d");
    assert_near(fleet.x, 6e6, 0.01);
    assert(fleet.queue.is_empty);
}

fn test_orders_completed_is_for_player_fleets_that_will_stay_idle() {
    let cases = [
        [|fleet| (), 1],
        [|fleet| fleet.standing = [#{ order: 0 }], 0],
        [|fleet| { fleet.standing = [#{ order: 0 }]; fleet.ignore_standing = true; }, 1],
        [|fleet| fleet.shipping_line = "Line", 0],
        [|fleet| fleet.race = "Swarm", 0],
    ];
    for row in cases {
        let fleet = under_way(1000);
        fleet.enqueue("move_to_location");
        row[0].call(fleet);
        run_pass("movement");
        assert_eq(events().filter(|event| event.kind == "orders_completed").len, row[1]);
    }
}

fn test_orders_completed_comes_only_after_the_last_order() {
    let fleet = under_way(3.6e6);
    fleet.enqueue("move_to_location", given::body("Back", "Home", 0, #{}));
    advance("90min");
    assert_eq([fleet.queue.len, then::texts_of(fleet)], [1, []]);
    advance("1h");
    assert_eq(then::texts_of(fleet), ["Fleet has completed its orders"]);
}

fn test_the_first_tank_to_run_dry_stops_the_fleet() {
    let fleet = under_way(1e9);
    given::add_ship(fleet, #{ fuel_per_hour: 20 }, #{ fuel: 100 });
    advance("1d");
    assert_near(fleet.x, 5 * 3.6e6, 0.01);
    assert_near(fleet.ships[0].fuel, 49_950, 1e-6);
    assert_eq(then::texts_of(fleet), ["Fleet has run out of fuel"]);
}

fn test_a_fleet_held_at_no_speed_is_not_out_of_fuel() {
    let fleet = under_way(1e9);
    given::add_ship(fleet, #{ fuel_per_hour: 20 }, #{ mothership: fleet.ships[0] });
    fleet.speed = 0;
    advance("1h");
    assert_eq([fleet.x, fleet.out_of_fuel, then::texts_of(fleet)], [0, false, []]);
}

/// A class's speed, and what it burns over 3,600 km at 10 litres an hour.
fn cases_fuel_burnt_by_distance() {
    #{ "no engine": [0, 0], "the slowest": [1, 10], "a fast one": [1000, 0.01] }
}

fn test_fuel_burnt_by_distance(speed, litres) {
    assert_near(given::fleet_of(#{ max_speed: speed }).ships[0].fuel_per_km * 3600, litres, 1e-9);
}
