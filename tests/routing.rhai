// Lagrange points, and the way between systems.

fn lagrange(system, xs) {
    for x in xs { given::place("lagrange_point", `L${x}`, system, x, #{}); }
}

/// Joins two systems, with the near end at `x` and the far end at `far_x`.
fn join(name, from, x, to, far_x) {
    let open = #{ explored_by: [1], stabilised: true };
    let far_end = given::place("jump_point", "", to, far_x, open);
    far_end.link = given::place("jump_point", name, from, x, open + #{ link: far_end });
}

fn test_nearest_counts_the_best_single_jump() {
    let fleet = given::fleet();
    lagrange("Home", [10, 500, 1000]);
    given::body("Straight", "Home", -50, #{});
    let body = given::body("By jump", "Home", 1020, #{});
    assert_eq(fleet.travel_distance(body), 30);
    assert_eq(then::plan(fleet, 4), ["lagrange_jump L10", "geological_survey By jump"]);
    assert_eq(fleet.queue[0].exit.name, "L1000");
    fleet.use_lagrange_points = false;
    assert_eq(then::plan(fleet, 4), ["geological_survey Straight"]);
}

fn test_nearest_among_mixed_kinds_puts_the_system_at_no_distance() {
    let fleet = given::fleet();
    fleet.system = get("system", "Near");
    let body = given::body("Rock", "Near", 900, #{});
    assert_eq([body, fleet.system].nearest(fleet), fleet.system);
}

fn test_a_jump_that_saves_nothing_is_not_taken() {
    let fleet = given::fleet();
    lagrange("Home", [-50, 150]);
    given::body("Body", "Home", 100, #{});
    assert_eq(then::plan(fleet, 4), ["geological_survey Body"]);
}

fn test_the_distance_limit_counts_the_jump_too() {
    let fleet = given::fleet();
    lagrange("Home", [1, 50_000_000_000]);
    given::body("Companion", "Home", 50_000_000_001, #{});
    assert_eq(then::plan(fleet, 4).len, 2);
}

fn test_a_route_jumps_in_every_system_on_the_way() {
    let fleet = given::fleet();
    lagrange("Near", [1, 1000]);
    let wreck = given::place("wreck", "Wreck", "Near", 1002, #{});
    assert_eq(then::plan(fleet, 27), then::in_near(["lagrange_jump L1", "salvage Wreck"]));
    assert_eq(fleet.route(wreck), #{ transits: 1, distance: 3_600_003, links: [get("jump_point", "to Near")] });
}

fn test_fewest_transits_then_least_travel_then_lowest_id() {
    let fleet = given::fleet();
    let side = create("system", #{});
    join("to Side", "Home", 3_600_000, side, 0);
    given::place("wreck", "Two away", "Far", 0, #{});
    let later = given::place("wreck", "Side", side, 9e9, #{});
    assert_eq(then::plan(fleet, 27)[-1], "salvage Side");
    given::place("wreck", "Near", "Near", 9e9, #{});
    assert_eq(then::plan(fleet, 27)[-1], "salvage Near");
    later.x -= 1;
    assert_eq(then::plan(fleet, 27)[-1], "salvage Side");
}

fn test_of_two_ways_with_as_many_transits_the_shorter_is_taken() {
    let fleet = given::fleet();
    let side = create("system", #{});
    join("to Side", "Home", 4e6, side, 0);
    join("Side to Far", side, 4e6, "Far", 1e7);
    let wreck = given::place("wreck", "Wreck", "Far", 5e6, #{});
    assert_eq(then::plan(fleet, 27), then::in_near(["standard_transit to Far", "salvage Wreck"]));
    wreck.x = 6e6;
    assert_eq(then::plan(fleet, 27), ["standard_transit to Side", "standard_transit Side to Far", "salvage Wreck"]);
}

fn test_routes_use_only_explored_jump_points() {
    let fleet = given::fleet();
    given::place("wreck", "Wreck", "Far", 0, #{});
    get("jump_point", "to Far").explored_by.remove(fleet.race);
    assert_eq(then::plan(fleet, 27), []);
    assert_eq(fleet.route(get("wreck", "Wreck")), ());
}

fn test_a_fleet_without_a_jump_drive_needs_the_near_end_stabilised() {
    let fleet = given::fleet();
    given::place("wreck", "Wreck", "Near", 0, #{});
    let point = get("jump_point", "to Near");
    point.link.stabilised = false;
    assert_eq(then::plan(fleet, 27).len, 2);
    point.stabilised = false;
    assert_eq(then::plan(fleet, 27), []);
    given::add_ship(fleet, #{ jump_drive: true }, #{});
    assert_eq(then::plan(fleet, 27).len, 2);
}

fn test_fleet_flags_avoid_dangerous_and_alien_systems() {
    for row in [["avoid_danger", #{ danger: 1 }], ["avoid_alien_systems", #{ alien_controlled: true }]] {
        let fleet = given::fleet();
        given::place("wreck", "Wreck", "Far", 0, #{});
        fleet[row[0]] = true;
        assert_eq(then::plan(fleet, 27).len, 3);
        given::notes("Terrans", "Near", row[1]);
        assert_eq(then::plan(fleet, 27), []);
        fleet[row[0]] = false;
        assert_eq(then::plan(fleet, 27).len, 3);
    }
}

fn test_a_script_can_say_which_links_to_avoid() {
    let fleet = given::fleet();
    let side = create("system", #{});
    join("to Side", "Home", 9e9, side, 0);
    join("Side to Near", side, 0, "Near", 0);
    let links = fleet.usable_jump_points.filter(|point| point.name != "to Near");
    assert(fleet.route_to(get("system", "Near"), links));
    assert_eq(then::queue(fleet), ["standard_transit to Side", "standard_transit Side to Near"]);
}

fn test_the_nearest_waypoint_counts_the_jump_and_elsewhere_is_measured_from_the_arrival_point() {
    let fleet = given::fleet();
    join("Back door", "Home", 0, "Far", 500);
    given::waypoint("By the centre", "Far", 0, "rendezvous");
    given::waypoint("By the door", "Far", 510, "rendezvous");
    assert_eq(then::plan(fleet, 47), ["standard_transit Back door", "move_to_location By the door"]);
    lagrange("Home", [10, 1000]);
    given::waypoint("Straight", "Home", -50, "rendezvous");
    given::waypoint("By jump", "Home", 1020, "rendezvous");
    assert_eq(then::plan(fleet, 47), ["lagrange_jump L10", "move_to_location By jump"]);
}

/// What the fleet avoids and what is noted of Near; then whether it will go there.
fn cases_each_flag_avoids_only_its_own_hazard() {
    #{
        "danger, in a dangerous system": ["avoid_danger", #{ danger: 1 }, false],
        "danger, in an alien system": ["avoid_danger", #{ alien_controlled: true }, true],
        "danger, in a safe system": ["avoid_danger", #{ danger: 0 }, true],
        "aliens, in an alien system": ["avoid_alien_systems", #{ alien_controlled: true }, false],
        "aliens, in a dangerous system": ["avoid_alien_systems", #{ danger: 1 }, true],
    }
}

fn test_each_flag_avoids_only_its_own_hazard(flag, notes, goes) {
    let fleet = given::fleet();
    fleet[flag] = true;
    given::notes("Terrans", "Near", notes);
    given::waypoint("There", "Near", 1, "rendezvous");
    assert_eq(then::plan(fleet, 47), if goes { then::in_near(["move_to_location There"]) } else { [] });
}
