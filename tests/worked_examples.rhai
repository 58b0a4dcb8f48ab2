// The examples in the game's documentation, to their numbers.

fn test_conditional_refuel_with_a_return_waypoint() {
    let fleet = given::fleet();
    fleet.ships[0].fuel = 60_000;
    for fuel in [28_000, 90_000] { create("ship", #{ fleet: fleet, class: "Scout", fuel: fuel }); }
    fleet.x = 5e6;
    fleet.conditional = [#{ when: "fuel_20", order: 33 }, #{ when: "fuel_30", order: 33, waypoint: true }];
    fleet.standing = [#{ order: 54 }];
    let away = given::body("Away", "Home", -1e9, #{});
    for count in 0..4 { fleet.enqueue("move_to_location", away); }
    given::colony("Depot", "Home", 1.85e8, #{ fuel: 1e6, refuelling_station: true });

    // Fifty hours out, and an hour and a half at the pump.
    advance("1d");
    assert_eq(fired().map(|rule| rule.when), ["fuel_30"]);
    assert_eq(then::queue(fleet), ["refuel_from_colony Depot"]);
    assert(fleet.diverted);
    let waypoint = get("waypoint", "Fleet Waypoint");
    assert_eq([waypoint.x, waypoint.y, waypoint.purpose, waypoint.fleet], [5e6, 0, "fleet", fleet]);

    advance("1d");
    assert_eq(fired().len, 1);

    advance("1d");
    assert(!fleet.diverted);
    assert_eq(fleet.ships.map(|ship| ship.fuel), [100_000, 100_000, 100_000]);
    assert_eq(then::queue(fleet), ["move_to_location Fleet Waypoint"]);

    advance("3d");
    assert_eq(fleet.x, 5e6);
    assert(!exists(waypoint));
}

fn test_npr_survey_radius() {
    let fleet = given::fleet();
    fleet.race = "Swarm";
    given::body("Remote", "Home", 11_000_000_000, #{});
    given::body("Beyond", "Home", 22_500_000_000, #{});
    assert_eq(then::plan(fleet, 13), ["geological_survey Remote", "geological_survey Beyond"]);
    assert_eq(fleet.max_order_distance, 12_000_000_000);
    assert(systems::notes(fleet.race, fleet.system).geo_default_done);
}

fn test_the_first_failure_sets_the_flag_and_later_successes_leave_it() {
    let fleet = given::fleet();
    fleet.race = "Swarm";
    for index in 0..9 { given::body(`${index}`, "Home", 11e9 + index, #{}); }
    assert_eq(then::plan(fleet, 13).len, 4);
    assert(systems::notes(fleet.race, fleet.system).geo_default_done);
}

fn test_deployment_condition() {
    let fleet = given::fleet_of(#{ planned_deployment: 3 });
    set_time(8_000_000);
    assert(holds(fleet, "deployment_exceeded"));
    set_time(7_776_000);
    assert(!holds(fleet, "deployment_exceeded"));
    set_time(7_776_001);
    assert(holds(fleet, "deployment_exceeded"));
}

fn test_waypoint_expiry() {
    given::fleet();
    let poi = given::waypoint("", "Home", 1, "poi");
    let urgent = given::waypoint("", "Home", 2, "urgent_poi");
    advance(7_776_000);
    assert(exists(poi));
    advance("4d");
    assert(exists(poi), "no construction cycle has come yet");
    advance("1d");
    assert(!exists(poi));
    advance(31_536_000 - now());
    assert(exists(urgent));
    advance("5d");
    assert(!exists(urgent));
}

fn test_priority_renumbering() {
    // A, B and C are the orders 1, 2 and 3.
    let fleet = given::fleet();
    for order in [1, 2, 3] { command("add_standing", #{ fleet: fleet, order: order }); }
    command("delete_rule", #{ fleet: fleet, priority: 2 });
    assert_eq(then::rules(fleet.standing), [[1, 1], [2, 3]]);
    command("move_up", #{ fleet: fleet, priority: 2 });
    assert_eq(then::rules(fleet.standing), [[1, 3], [2, 1]]);
    command("add_conditional", #{ fleet: fleet, when: "fuel_30", order: 33 });
    assert_eq(then::rules(fleet.conditional), [[3, 33]]);
}
