// Making, naming, using up and expiring waypoints.

fn make(race, purpose, x, y) {
    waypoints::get_or_create(get("race", race), purpose, #{ system: get("system", "Home"), x: x, y: y, orbits: () }, "", ())
}

fn test_a_waypoint_within_a_kilometre_on_both_axes_is_reused_and_refreshed() {
    given::fleet();
    let first = make("Terrans", "poi", 0, 0);
    set_time(500);
    assert_eq(make("Terrans", "poi", 0.99, -0.99), first);
    assert_eq(first.created, 500);
    for other in [make("Terrans", "poi", 1, 0), make("Terrans", "poi", 0, -1), make("Terrans", "normal", 0, 0), make("Rivals", "poi", 0, 0)] {
        assert_ne(other, first);
    }
}

fn test_an_npr_reuses_points_of_interest_within_a_square() {
    given::fleet();
    for purpose in ["poi", "urgent_poi"] {
        let first = make("Swarm", purpose, 0, 0);
        assert_eq(make("Swarm", purpose, 4_999_999, 4_999_999), first);
        assert_ne(make("Swarm", purpose, 5_000_000, 0), first);
    }
    assert_ne(make("Swarm", "transit_poi", 0, 0), make("Swarm", "transit_poi", 2, 0));
}

fn test_numbers_follow_the_races_highest_in_the_system() {
    given::fleet();
    given::place("waypoint", "", "Near", 0, #{ race: "Terrans", number: 9 });
    assert_eq(make("Terrans", "normal", 0, 0).number, 1);
    given::place("waypoint", "", "Home", 50, #{ race: "Terrans", number: 4 });
    assert_eq([make("Terrans", "poi", 0, 0).number, make("Rivals", "poi", 0, 0).number], [5, 1]);
}

fn test_display_names() {
    given::fleet();
    let names = #{
        poi: "Point of Interest #7", urgent_poi: "Urgent POI #7", transit_poi: "Transit POI #7", training: "Training Waypoint #7",
        rendezvous: "Rendezvous Waypoint #7", temporary: "Temporary #7", normal: "Waypoint #7", deep_space: "Waypoint #7",
    };
    let waypoint = given::place("waypoint", "", "Home", 0, #{ race: "Terrans", number: 7 });
    for purpose in names.keys() {
        waypoint.purpose = purpose;
        assert_eq(waypoint.display_name, names[purpose]);
    }
    waypoint.name = "Picket";
    waypoint.orbits = given::body("Mars", "Home", 0, #{});
    assert_eq([waypoint.display_name, waypoint.destination_name], ["Picket", "Picket (Mars)"]);
}

fn test_a_fleets_new_waypoint_replaces_its_old_one() {
    let fleet = given::fleet();
    let old = waypoints::mark(fleet);
    assert_eq(waypoints::mark(fleet), old);
    fleet.system = "Near";
    fleet.enqueue("create_fleet_waypoint");
    advance("1h");
    assert_eq([exists(old), fleet.waypoints.map(|waypoint| waypoint.system.name)], [false, ["Near"]]);
}

fn test_a_waypoint_follows_its_body_and_arrival_takes_that_orbit() {
    let fleet = given::fleet();
    let planet = given::body("Planet", "Home", 0, #{ orbit_radius: 1e6, orbit_period: 4 * 86_400 });
    fleet.put_at(planet);
    let waypoint = waypoints::mark(fleet);
    fleet.x = 5e6;
    fleet.enqueue("move_to_location", waypoint);
    run_pass("movement");
    assert_eq([fleet.orbits, waypoint.purpose], [planet, "marked"]);
    set_time("1d");
    assert_near(waypoint.y, 1e6, 0.001);
}

fn test_which_waypoints_arrival_uses_up() {
    for purpose in ["normal", "poi", "urgent_poi", "transit_poi", "training", "rendezvous", "named", "temporary", "deep_space", "fleet"] {
        let fleet = given::fleet();
        let waypoint = given::waypoint("", "Home", 1000, purpose);
        fleet.enqueue("move_to_location", waypoint);
        advance(30);
        assert_eq(!exists(waypoint), purpose in ["poi", "urgent_poi", "training", "temporary"]);
    }
}

fn test_a_missing_waypoint_fails_the_order_and_clears_the_queue() {
    let fleet = given::fleet();
    let waypoint = given::waypoint("", "Home", 1e9, "normal");
    fleet.enqueue("move_to_location", waypoint);
    fleet.enqueue("standard_transit", get("jump_point", "to Near"));
    advance("1d");
    delete(waypoint);
    reload();
    advance("1d");
    assert(fleet.queue.is_empty);
    let told = then::events_of(fleet).map(|event| [event.kind, event.text]);
    assert_eq(told, [["orders_not_possible", "Destination of Fleet cannot be found. Please issue new orders"]]);
}

fn test_expiry_by_purpose() {
    for row in [["temporary", 7_776_000], ["poi", 7_776_000], ["urgent_poi", 31_536_000], ["transit_poi", 63_072_000]] {
        given::fleet();
        let waypoint = given::place("waypoint", "", "Home", 1, #{ race: "Terrans", purpose: row[0], created: 100 });
        set_time(row[1] + 100);
        run_pass("construction");
        assert(exists(waypoint), row[0]);
        set_time(row[1] + 101);
        run_pass("construction");
        assert(!exists(waypoint), row[0]);
    }
}

fn test_targeted_and_lasting_waypoints_do_not_expire() {
    given::fleet();
    given::claim("Rivals", "move_to_location", given::waypoint("", "Home", 1, "poi"));
    for purpose in ["normal", "named", "rendezvous", "training", "deep_space", "fleet"] { given::waypoint("", "Home", 1, purpose); }
    set_time("100y");
    run_pass("construction");
    assert_eq(all("waypoint").len, 7);
}

fn test_removing_a_system_removes_its_waypoints() {
    given::fleet();
    let waypoint = given::waypoint("", "Far", 1, "normal");
    delete(get("system", "Far"));
    assert_eq([exists(waypoint), get("jump_point", "to Far").link], [false, ()]);
}

fn test_a_fleets_new_waypoint_replaces_its_old_one_of_any_type_race_or_system() {
    let fleet = given::fleet();
    let old = given::place("waypoint", "", "Far", 9, #{ race: "Rivals", purpose: "marked", fleet: fleet });
    assert_eq([[waypoints::mark(fleet)], exists(old)], [fleet.waypoints, false]);
}

fn test_a_fleet_does_not_use_up_anothers_waypoint() {
    let fleet = given::fleet();
    let waypoint = waypoints::mark(given::other_fleet("Other", "Home", 1000, #{}, #{}));
    fleet.enqueue("move_to_location", waypoint);
    advance("1h");
    assert_eq([fleet.x, waypoint.purpose], [1000, "fleet"]);
}
