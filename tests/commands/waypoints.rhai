// The map's waypoint tools.

fn click(args) {
    command("create_waypoint", #{ race: "Terrans", system: "Home", x: 10, y: 20 } + args)
}

fn test_each_tool_makes_its_own_kind_with_the_next_number() {
    given::fleet();
    set_time(500);
    for (purpose, index) in ["normal", "rendezvous", "poi", "urgent_poi", "temporary"] {
        let waypoint = click(#{ purpose: purpose });
        assert_eq([waypoint.purpose, waypoint.number, waypoint.created], [purpose, index + 1, 500]);
        assert_eq([waypoint.x, waypoint.y, waypoint.orbits, waypoint.fleet], [10, 20, (), ()]);
    }
}

fn test_a_named_waypoint_is_a_normal_one_with_a_name() {
    given::fleet();
    let waypoint = click(#{ purpose: "named", name: "Picket" });
    assert_eq([waypoint.purpose, waypoint.display_name], ["normal", "Picket"]);
    assert_eq(click(#{ x: 10.5 }), waypoint);
}

fn test_a_bodys_coordinates_replace_those_of_the_click() {
    given::fleet();
    let mars = given::body("Mars", "Home", 5000, #{});
    let waypoint = click(#{ body: mars });
    assert_eq([waypoint.x, waypoint.y, waypoint.orbits], [5000, 0, mars]);
    assert_eq(command("create_waypoint", #{ race: "Terrans", body: mars }), waypoint);
    assert_ne(click(#{ body: mars }), waypoint);
}

fn test_a_fleet_has_one_waypoint_from_the_map_or_from_the_button() {
    let fleet = given::fleet();
    let clicked = click(#{ purpose: "fleet", fleet: fleet });
    assert_eq([clicked.name, clicked.purpose, clicked.fleet, clicked.x], ["Fleet Waypoint", "fleet", fleet, 10]);
    fleet.put_at(given::body("Mars", "Near", 5000, #{}));
    let marked = command("create_fleet_waypoint", #{ fleet: fleet });
    assert_eq([fleet.waypoints, marked.destination_name, marked.x], [[marked], "Fleet Waypoint (Mars)", 5000]);
}

fn test_moving_rewrites_the_body_and_coordinates_but_not_the_creation_time() {
    given::fleet();
    let mars = given::body("Mars", "Home", 5000, #{});
    let waypoint = click(#{ purpose: "poi" });
    set_time(500);
    command("move_waypoint", #{ waypoint: waypoint, body: mars, x: 1, y: 2 });
    assert_eq([waypoint.x, waypoint.y, waypoint.orbits, waypoint.created], [5000, 0, mars, 0]);
    command("move_waypoint", #{ waypoint: waypoint, x: 1, y: 2 });
    assert_eq([waypoint.x, waypoint.y, waypoint.orbits, waypoint.created], [1, 2, (), 0]);
}

fn test_a_fleet_on_its_way_follows_a_waypoint_that_is_moved() {
    let fleet = given::fleet();
    let waypoint = click(#{ x: 1e9, y: 0 });
    fleet.enqueue("move_to_location", waypoint);
    advance("1h");
    command("move_waypoint", #{ waypoint: waypoint, x: -3.6e6, y: 0 });
    then::takes(fleet, 7200);
    assert_eq(fleet.x, -3.6e6);
}

fn test_a_waypoint_needs_a_spot_and_the_arguments_of_its_kind() {
    let fleet = given::fleet();
    let titan = given::body("Titan", "Near", 1, #{});
    let cases = [
        [#{ system: () }, "Please select a system or a body"],
        [#{ y: () }, "Please select a body, or give both x and y"],
        [#{ body: titan }, "Titan is not in Home"],
        [#{ purpose: "named" }, "A named waypoint needs a name"],
        [#{ purpose: "fleet" }, "A fleet waypoint needs a fleet, and no other takes one"],
        [#{ fleet: fleet }, "A fleet waypoint needs a fleet, and no other takes one"],
        [#{ purpose: "fleet", fleet: fleet, race: "Rivals" }, "Fleet is not a fleet of Rivals"],
    ];
    for row in cases { assert_eq(refusal("create_waypoint", #{ race: "Terrans", system: "Home", x: 1, y: 1 } + row[0]), row[1]); }
    assert(all("waypoint").is_empty);
    assert_eq(refusal("move_waypoint", #{ waypoint: click(#{}), body: titan }), "Titan is not in Home");
}

fn test_waypoints_of_one_number_are_listed_by_id() {
    let fleet = given::fleet();
    for row in [["C", 2], ["A", 1], ["D", 2], ["B", 1]] {
        given::place("waypoint", row[0], "Home", 0, #{ race: "Terrans", number: row[1] });
    }
    assert_eq(command("waypoint_list", #{ fleet: fleet }), ["A", "B", "C", "D"]);
}
