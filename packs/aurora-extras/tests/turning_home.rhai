// `fuel_for_return`. A litre takes the fleet 360,000 km, so a day's flight takes 240.

/// The fleet with full tanks of 1,000 litres, at a depot, and the rule.
fn at_base(more) {
    let fleet = given::fleet_of(#{ fuel_capacity: 1000 });
    fleet.ships[0].fuel = 1000;
    scene::depot("Base", "Home", 0);
    player::conditional(fleet, "fuel_for_return", "refuel_at_colony", more);
    fleet
}

/// Checks that the conditional pass fires a rule with these values just below so many litres, and not just above.
fn turns_below(fleet, litres, values) {
    fleet.conditional = [#{ when: "fuel_for_return", when_params: values, order: "none" }];
    let ship = fleet.ships[0];
    let before = fired().len;
    ship.fuel = litres + 0.01;
    run_pass("conditional");
    assert(fired().len == before, "it turns too soon");
    ship.fuel = litres - 0.01;
    run_pass("conditional");
    assert(fired().len == before + 1, "it turns too late");
}

fn cases_the_turning_point() {
    // The fleet is 100 litres out. Each case has its system, its target's x, the increment, and the trip in litres.
    #{
        "idle": ["Home", (), "30d", 100],
        "an hour further out": ["Home", 1e10, "1h", 10 + 110],
        "a day further out": ["Home", 1e10, "1d", 240 + 340],
        "the target is reached first": ["Home", 72e6, "30d", 100 + 200],
        "homeward": ["Home", 18e6, "30d", 100],
        "idle in the next system": ["Near", (), "30d", 100 + 10],
        "outward in the next system": ["Near", 72e6, "30d", 100 + 200 + 10],
    }
}

fn test_the_turning_point(system, x, step, trip) {
    let fleet = at_base(#{});
    fleet.put_at(given::body("Start", system, 36e6, #{}));
    if x != () { fleet.enqueue("move_to_location", given::body("Target", system, x, #{})); }
    set_step(step);
    turns_below(fleet, trip * 1.1, #{});
    turns_below(fleet, trip * 1.5, #{ margin: 50 });
}

fn test_a_depot_at_the_target_counts_as_home() {
    let fleet = at_base(#{});
    fleet.enqueue("move_to_location", scene::depot("Outpost", "Home", 288e6));
    set_step("30d");
    turns_below(fleet, 800, #{ margin: 0 });
}

fn test_a_moving_fleet_may_lead_it_away_for_the_whole_increment() {
    let fleet = at_base(#{});
    let other = given::other_fleet("Other", "Home", 3.6e6, #{}, #{});
    fleet.enqueue("move_to_location", other);
    turns_below(fleet, 10 + 10, #{ margin: 0 });
    other.enqueue("move_to_location", given::body("Target", "Home", 1e10, #{}));
    turns_below(fleet, 240 + 240, #{ margin: 0 });
}

fn test_it_never_holds_with_no_depot_or_no_need_of_fuel() {
    let fleet = at_base(#{});
    fleet.x = 1e10;
    assert(holds(fleet, "fuel_for_return"));
    fleet.shipping_line = "Line";
    assert(!holds(fleet, "fuel_for_return"));
    fleet.shipping_line = ();
    delete(get("population", "Base"));
    assert(!holds(fleet, "fuel_for_return"));
}

fn cases_a_long_tour_is_finished_at_any_increment_length() { ["1h", "1d", "5d", "30d", "1y"] }

fn test_a_long_tour_is_finished_at_any_increment_length(step) {
    // Each stop is 400 litres out, so no tankful covers two.
    let fleet = at_base(#{ resume: true });
    for (name, index) in ["A", "B", "C"] {
        fleet.enqueue("move_to_location", given::body(name, "Home", if index == 1 { -144e6 } else { 144e6 }, #{}));
    }
    set_step(step);
    let seconds = run_until(|| fleet.queue.is_empty, "5y");
    // At the longest, each stop takes one increment: a held order does not go on waiting after the refuel.
    assert(seconds <= 3 * 365 * 86_400);
    assert_eq(scene::done_at("move_to_location"), ["A", "B", "C"]);
    assert_eq(scene::done_at("refuel_from_colony"), ["Base", "Base"]);
    assert_near(fleet.ships[0].fuel, 600, 10);
}

fn cases_a_target_out_of_range_never_strands_it() { ["6h", "1d", "5d", "30d"] }

fn test_a_target_out_of_range_never_strands_it(step) {
    let fleet = at_base(#{ resume: true });
    fleet.enqueue("move_to_location", given::body("Near One", "Home", 36e6, #{}));
    fleet.enqueue("move_to_location", given::body("Far One", "Home", 1e10, #{}));
    set_step(step);
    advance("120d");
    assert(scene::done_at("refuel_from_colony").len > 1);
    assert(fleet.endurance >= abs(fleet.x));
}

fn cases_during_a_diversion_it_looks_ahead_if_it_interrupts() { [[true, 0], [false, 288e6]] }

fn test_during_a_diversion_it_looks_ahead_if_it_interrupts(interrupts, x) {
    let fleet = at_base(#{ interrupts: interrupts });
    given::waypoint("Muster", "Home", 288e6, "rendezvous");
    player::conditional(fleet, "fuel_100", "move_to_rendezvous", #{});
    set_step("5d");
    advance("5d");
    assert_eq(fleet.x, x);
}

fn test_a_join_looks_ahead_if_one_of_its_terms_does() {
    let fleet = at_base(#{});
    fleet.conditional.clear();
    player::conditional(fleet, "or", "refuel_at_colony", #{ when_values: #{ of: ["hostile_contact", "fuel_for_return"] } });
    for x in [144e6, -144e6] { fleet.enqueue("move_to_location", given::body("", "Home", x, #{})); }
    set_step("30d");
    advance("30d");
    assert_eq([fleet.x, fleet.queue.len], [144e6, 1]);
    advance("30d");
    assert_eq(scene::done_at("refuel_from_colony"), ["Base"]);
}

fn test_an_order_is_held_only_once() {
    let fleet = at_base(#{});
    fleet.conditional[0].order = "none";
    fleet.enqueue("move_to_location", given::body("Target", "Home", 288e6, #{}));
    set_step("5d");
    advance("5d");
    assert_eq(fleet.x, 0);
    advance("5d");
    assert_eq(fleet.x, 288e6);
}

fn test_a_fleet_that_ignores_its_conditional_rules_is_not_held() {
    let fleet = at_base(#{});
    fleet.ignore_conditional = true;
    fleet.enqueue("move_to_location", given::body("Target", "Home", 288e6, #{}));
    set_step("5d");
    advance("5d");
    assert_eq(fleet.x, 288e6);
}
