// Which fleets the conditional pass takes, and what a diversion does to the queue.

/// A fleet on its way to a body, low enough on fuel to be sent to the depot.
fn travelling(rule) {
    let fleet = given::fleet_of(#{ geo_survey: 1 });
    given::colony("Depot", "Home", -3_600_000, #{ fuel: 1e6, spaceport: true });
    fleet.enqueue("geological_survey", given::body("Away", "Home", 3.6e8, #{ radius: 1000 }));
    fleet.conditional = [#{ when: "fuel_50", order: 33 } + rule];
    fleet
}

fn test_a_kept_diversion_discards_the_queue_and_stops_cycling() {
    let fleet = travelling(#{});
    fleet.cycle_moves = true;
    run_pass("conditional");
    assert_eq([then::queue(fleet), fleet.diverted, fleet.cycle_moves], [["refuel_from_colony Depot"], true, false]);
    assert(get("body", "Away").inbound.is_empty);
    assert(all("waypoint").is_empty);
    advance("1d");
    assert_eq([fleet.queue.len, fleet.diverted], [0, false]);
}

fn test_the_fleets_that_are_left_out() {
    let changes = [
        |fleet| fleet.ignore_conditional = true,
        |fleet| fleet.diverted = true,
        |fleet| fleet.ships[0].overhaul_ends = 1,
        |fleet| given::add_ship(fleet, #{}, #{ in_shipyard: true }),
        |fleet| delete(fleet.ships[0]),
    ];
    for change in changes {
        let fleet = travelling(#{ when: "speed_below_maximum" });
        fleet.speed = 0;
        change.call(fleet);
        run_pass("conditional");
        assert_eq(fired(), []);
    }
}

fn test_rules_run_by_priority() {
    let fleet = given::fleet();
    fleet.conditional = [#{ when: "fuel_50", order: 35, priority: 7 }, #{ when: "fuel_10", order: 36, priority: 2 }, #{ when: "fuel_50", order: 39, priority: 3 }];
    run_pass("conditional");
    assert_eq(fired().map(|rule| rule.order), ["active_sensors_on"]);
}

fn test_a_failed_action_restores_the_queue_ends_the_scan_and_still_marks_the_waypoint() {
    let fleet = travelling(#{ order: 55, waypoint: true });
    fleet.conditional.push(#{ when: "fuel_50", order: 33 });
    fleet.cycle_moves = true;
    let before = fleet.queue.to_array();
    run_pass("conditional");
    assert_eq([fleet.queue, fleet.diverted, fleet.cycle_moves], [before, false, true]);
    assert_eq(get("body", "Away").inbound, before);
    assert_eq([fired().len, fleet.waypoints.len, then::no_destinations()], [1, 1, 1]);
}

fn test_a_restored_order_keeps_its_progress() {
    // A hundred hours there, and a hundred to survey, with the rule failing every day.
    then::takes(travelling(#{ order: 55 }), 200 * 3600);
    assert_eq(fired().len, 10);
}

fn test_the_interrupted_queue_lets_go_of_its_targets_while_the_action_runs() {
    let fleet = travelling(#{ order: 4 });
    run_pass("conditional");
    assert_eq([then::queue(fleet), fleet.diverted], [["geological_survey Away"], true]);
}

fn test_clearing_the_orders_ends_the_diversion() {
    let fleet = travelling(#{});
    run_pass("conditional");
    fleet.queue.clear();
    assert(!fleet.diverted);
}

fn test_a_failed_order_ends_the_diversion() {
    let fleet = travelling(#{});
    run_pass("conditional");
    delete(get("population", "Depot"));
    run_pass("movement");
    assert_eq([fleet.queue.len, fleet.diverted], [0, false]);
}

fn test_an_empty_queue_at_the_end_of_movement_ends_the_diversion() {
    let fleet = given::fleet();
    fleet.diverted = true;
    advance("1d");
    assert(!fleet.diverted);
}

fn test_movement_ends_an_anchored_fleets_diversion() {
    let fleet = travelling(#{});
    fleet.anchored = true;
    advance("10min");
    assert_eq([fleet.queue.len, fleet.diverted], [1, false]);
}

fn test_a_kept_standing_order_ends_the_diversion() {
    let fleet = given::fleet();
    given::body("Body", "Home", 1, #{});
    fleet.standing = [#{ order: 4 }];
    fleet.diverted = true;
    run_pass("standing");
    assert(!fleet.diverted);
}

fn test_resume_parks_the_queue_with_its_claims_and_routes_back() {
    let fleet = travelling(#{ resume: true });
    let away = get("body", "Away");
    get("body", "Depot").put_at(get("jump_point", "to Home"));
    run_pass("conditional");
    assert_eq(then::queue(fleet), then::in_near(["refuel_from_colony Depot"]));
    assert_eq(fleet.parked.map(|order| order.target), [away]);
    assert_eq(then::plan(given::other_fleet("Other", "Home", 0, #{}, #{}), 4), []);

    complete_order(fleet);
    fleet.put_at(get("body", "Depot"));
    complete_order(fleet);
    assert_eq(then::queue(fleet), ["standard_transit to Home", "geological_survey Away"]);
    assert_eq([fleet.diverted, fleet.parked.len], [false, 0]);
}

fn test_a_resumed_order_keeps_the_work_already_done() {
    let fleet = travelling(#{ resume: true, when: "fuel_10" });
    advance("170h");
    fleet.ships[0].fuel = 10_000;
    // 101 hours to the depot, just under 2 to fill up, 101 back, and the last 30 of the survey.
    advance("233h");
    assert(get("body", "Away").surveyed_by.is_empty);
    advance("2h");
    assert(fleet.race in get("body", "Away").surveyed_by);
}

fn test_an_interrupting_rule_fires_during_a_diversion_and_the_first_parked_queue_survives() {
    let fleet = travelling(#{ resume: true });
    given::waypoint("Refuge", "Home", 1e9, "rendezvous");
    fleet.conditional.push(#{ when: "hostile_contact", order: 47, resume: true });
    run_pass("conditional");
    given::place("contact", "", "Home", 0, #{ race: "Terrans", hostile: true });
    run_pass("conditional");
    assert_eq(then::queue(fleet), ["refuel_from_colony Depot"]);

    fleet.conditional[1].interrupts = true;
    run_pass("conditional");
    run_pass("conditional");
    assert_eq([then::queue(fleet), fired().len], [["move_to_location Refuge"], 2]);
    complete_order(fleet);
    assert_eq(then::queue(fleet), ["geological_survey Away"]);
}

fn test_two_interrupting_rules_do_not_take_turns() {
    let fleet = travelling(#{ interrupts: true });
    given::waypoint("Refuge", "Home", 1e9, "rendezvous");
    fleet.conditional.push(#{ when: "fuel_50", order: 47, interrupts: true });
    for pass in 0..3 { run_pass("conditional"); }
    assert_eq(fired().map(|rule| rule.order), ["refuel_at_colony"]);
}

fn test_an_interruption_that_fails_leaves_the_diversion_standing() {
    let fleet = travelling(#{});
    fleet.conditional.push(#{ when: "fuel_50", order: 55, interrupts: true });
    run_pass("conditional");
    run_pass("conditional");
    assert_eq([then::queue(fleet), fleet.diverted, fired().len], [["refuel_from_colony Depot"], true, 2]);
}

fn test_the_pass_runs_once_at_the_start_of_even_the_shortest_increment() {
    let fleet = travelling(#{ order: 35 });
    advance(5);
    advance("1d");
    assert_eq(fired().map(|rule| rule.time), [0, 5]);
}

/// A fleet that cycles between two bodies of Home, and has just been diverted to a depot in another system.
fn cycling() {
    let fleet = given::fleet();
    given::colony("Depot", "Near", 3_600_000, #{ fuel: 1e6, spaceport: true });
    fleet.enqueue("move_to_location", given::body("East", "Home", 3.6e7, #{}));
    fleet.enqueue("move_to_location", given::body("West", "Home", -3.6e7, #{}));
    fleet.cycle_moves = true;
    fleet.conditional = [#{ when: "fuel_50", order: 33, resume: true }];
    run_pass("conditional");
    set_step("1h");
    fleet
}

fn test_a_resumed_cycle_goes_on_without_the_diversion_or_the_way_back() {
    let fleet = cycling();
    reload();
    run_until(|| fleet.queue[0].target == get("body", "West"), "2d");
    assert_eq([fleet.cycle_moves, then::queue(fleet)], [true, ["move_to_location West", "move_to_location East"]]);
}

fn test_a_resumed_cycle_can_be_turned_off() {
    let fleet = cycling();
    run_until(|| fleet.queue[0].target == get("body", "West"), "2d");
    fleet.cycle_moves = false;
    advance("3d");
    assert_eq([fleet.cycle_moves, then::queue(fleet)], [false, []]);
}

fn test_a_resumed_queue_that_did_not_cycle_still_does_not() {
    let fleet = travelling(#{ resume: true });
    advance("10d");
    assert_eq([fleet.cycle_moves, then::queue(fleet), get("body", "Away").surveyed_by], [false, [], [fleet.race]]);
}
