// The orders that change a fleet at once and queue nothing.

fn test_35_36_and_39_switch_every_ship() {
    let fleet = given::fleet();
    given::add_ship(fleet, #{}, #{});
    let other = given::other_fleet("Other", "Near", 0, #{}, #{});
    assert_eq(then::plan(fleet, 35), []);
    assert(fleet.ships.all(|ship| ship.shields_on && !ship.sensors_on));
    assert_eq(then::plan(fleet, 39), []);
    assert_eq(then::plan(fleet, 36), []);
    assert(fleet.ships.all(|ship| !ship.shields_on && ship.sensors_on));
    assert(!other.ships[0].sensors_on);
    assert_eq(fired().map(|rule| rule.kept), [false, false, false]);
}

fn test_38_maximum_speed() {
    let fleet = given::fleet();
    fleet.speed = 10;
    assert_eq(then::plan(fleet, 38), []);
    assert_eq(fleet.speed, 1000);
}

fn test_an_instant_action_lets_the_next_standing_rule_run() {
    let fleet = given::fleet();
    given::body("Body", "Home", 1, #{});
    fleet.standing = [#{ order: 35 }, #{ order: 4 }, #{ order: 39 }];
    run_pass("standing");
    assert_eq([fleet.ships[0].shields_on, fleet.queue.len, fleet.ships[0].sensors_on], [true, 1, false]);
}

fn test_a_conditional_instant_action_runs_every_increment_and_ends_the_scan() {
    let fleet = given::fleet();
    fleet.enqueue("move_to_location", given::body("Away", "Home", 1e9, #{}));
    fleet.conditional = [#{ when: "fuel_50", order: 35 }, #{ when: "fuel_50", order: 39 }];
    advance("3d");
    assert_eq(fired().map(|rule| rule.order), ["activate_shields", "activate_shields", "activate_shields"]);
    assert_eq([fleet.diverted, fleet.queue.len, fleet.ships[0].shields_on], [false, 1, true]);
}

fn test_37_as_a_standing_order_clears_even_a_civilians_exit_transit() {
    let fleet = given::fleet();
    fleet.shipping_line = "Line";
    given::notes("Terrans", "Home", #{ restricted: true });
    assert_eq(then::plan(fleet, 0), then::in_near([]));
    assert_eq([then::plan(fleet, 37), fired()[-1].kept], [[], false]);
}

fn test_no_order_turns_sensors_off() {
    let fleet = given::fleet();
    fleet.ships[0].sensors_on = true;
    for order in all("orders") {
        then::plan(fleet, order);
        assert(fleet.ships[0].sensors_on, order.description);
    }
}
