// The orders that send a fleet somewhere.

fn test_0_and_23_do_nothing() {
    let fleet = given::fleet();
    for system in ["Home", "Near"] { given::colony(system, system, 1, #{ colonists: 1e8, spaceport: true }); }
    for order in [0, 23] { assert_eq(then::plan(fleet, order), []); }
    assert_eq(fired().map(|rule| rule.kept), [false, false]);
}

fn test_7_entry_jump_point() {
    let fleet = given::fleet();
    assert_eq(then::plan(fleet, 7), []);
    then::logged("Fleet has a standing order to return to its entry jump point. However, the entry jump point is not known");
    fleet.entry_point = "to Home";
    assert_eq(then::plan(fleet, 7), []);

    fleet.enqueue("standard_transit", get("jump_point", "to Near"));
    advance("1d");
    assert_eq(then::queue(fleet), []);
    fleet.x = 1;
    assert_eq(then::plan(fleet, 7), ["move_to_location to Home"]);
    then::logged("As per standing orders Fleet is moving to to Home");
}

fn test_20_stabilise_jump_point() {
    let fleet = given::fleet_of(#{ stabilisation_days: 180 });
    given::place("jump_point", "Unexplored", "Home", 1, #{});
    given::claim("Terrans", "stabilise_jump_point", given::place("jump_point", "Claimed", "Home", 1, #{ explored_by: [1] }));
    assert_eq(then::plan(fleet, 20), []);
    given::place("jump_point", "There", "Near", 1, #{ explored_by: [1] });
    assert_eq(then::plan(fleet, 20), then::in_near(["stabilise_jump_point There"]));
    given::place("jump_point", "Here", "Home", 9, #{ explored_by: [1] });
    assert_eq(then::plan(fleet, 20), ["stabilise_jump_point Here"]);
    then::logged("As per standing orders Fleet is moving to Here");
    fleet.ships[0].class.stabilisation_days = 0;
    assert_eq(then::plan(fleet, 20), []);
}

fn test_26_sorium_gas_giant() {
    let fleet = given::fleet();
    for change in [#{ sorium: 0 }, #{ surveyed_by: [] }, #{ gas_giant: false }] { given::giant("Unfit", "Home", 1, change); }
    assert_eq(then::plan(fleet, 26), []);
    given::giant("There", "Near", 1, #{});
    assert_eq(then::plan(fleet, 26), then::in_near([]));
    assert_eq(fleet.standing.len, 1);
    given::giant("Nearer", "Home", 1, #{});
    given::giant("Richer", "Home", 9, #{ sorium_accessibility: 0.6, banned_by: [1] });
    assert_eq(then::plan(fleet, 26), ["move_to_location Richer"]);
    assert(fleet.standing.is_empty);
}

fn test_30_also_needs_ten_million_people_and_no_ban() {
    let fleet = given::fleet();
    given::giant("Here", "Home", 1, #{});
    given::giant("Banned", "Home", 1, #{ sorium_accessibility: 1, banned_by: [1] });
    given::giant("There", "Near", 1, #{});
    let home = given::colony("Small", "Home", 1, #{ colonists: 9_999_999 });
    given::colony("Foreign", "Home", 1, #{ colonists: 1e8, race: "Rivals" });
    assert_eq(then::plan(fleet, 30), []);
    given::colony("Large", "Near", 1, #{ colonists: 10_000_000 });
    assert_eq(then::plan(fleet, 30), then::in_near([]));
    home.colonists += 1;
    assert_eq(then::plan(fleet, 30), ["move_to_location Here"]);
    assert(fleet.standing.is_empty);
}

fn test_27_salvage_wreck() {
    let fleet = given::fleet();
    given::claim("Terrans", "salvage", given::place("wreck", "Claimed", "Home", 1, #{}));
    assert_eq(then::plan(fleet, 27), []);
    given::place("wreck", "There", "Near", 1, #{});
    assert_eq(then::plan(fleet, 27), then::in_near(["salvage There"]));
    given::claim("Rivals", "salvage", given::place("wreck", "Here", "Home", 9e10, #{}));
    assert_eq(then::plan(fleet, 27), ["salvage Here"]);
}

fn test_28_terraform_colony() {
    let fleet = given::fleet();
    given::colony("Ideal", "Home", 1, #{ colony_cost: 0, worst_colony_cost: 1 });
    given::colony("Hopeless", "Home", 1, #{ colony_cost: 1, worst_colony_cost: 3.01 });
    assert_eq(then::plan(fleet, 28), []);
    given::colony("There", "Near", 1, #{ colony_cost: 1, worst_colony_cost: 1 });
    assert_eq(then::plan(fleet, 28), then::in_near(["move_to_location There"]));
    given::colony("Nearer", "Home", 1, #{ colony_cost: 1, worst_colony_cost: 3 });
    assert_eq(then::plan(fleet, 28), ["move_to_location Nearer"]);
    given::colony("Easier", "Home", 9, #{ colony_cost: 2, worst_colony_cost: 2 });
    assert_eq(then::plan(fleet, 28), ["move_to_location Easier"]);
}

fn test_31_needs_exactly_one_assigned_mothership_in_the_system() {
    let fleet = given::fleet();
    assert_eq(then::plan(fleet, 31), []);
    let carrier = given::other_fleet("Carrier", "Near", 1, #{}, #{});
    fleet.ships[0].assigned_mothership = carrier.ships[0];
    assert_eq(then::plan(fleet, 31), []);
    carrier.system = "Home";
    given::add_ship(fleet, #{}, #{});
    let wingman = given::add_ship(fleet, #{}, #{ assigned_mothership: carrier.ships[0] });
    assert_eq(then::plan(fleet, 31), ["land_on_assigned_mothership_squadron Carrier"]);
    then::logged("As per standing orders Fleet is moving to Carrier");
    wingman.assigned_mothership = given::add_ship(carrier, #{}, #{});
    assert_eq(then::plan(fleet, 31), []);
}

fn test_46_takes_urgent_points_anywhere_before_ordinary_ones() {
    let fleet = given::fleet();
    given::waypoint("Transit", "Home", 1, "transit_poi");
    given::place("waypoint", "Foreign", "Home", 1, #{ race: "Rivals", purpose: "urgent_poi" });
    for purpose in ["poi", "urgent_poi"] { given::claim("Terrans", "move_to_location", given::waypoint("Claimed", "Home", 1, purpose)); }
    assert_eq(then::plan(fleet, 46), []);
    assert_eq(then::no_destinations(), 1);
    for purpose in ["poi", "urgent_poi"] {
        given::waypoint(`${purpose} there`, "Near", 1, purpose);
        assert_eq(then::plan(fleet, 46), then::in_near([`move_to_location ${purpose} there`]));
        given::waypoint(`${purpose} here`, "Home", 9e10, purpose);
        assert_eq(then::plan(fleet, 46), [`move_to_location ${purpose} here`]);
    }
}

fn test_47_rendezvous_point() {
    let fleet = given::fleet();
    given::waypoint("Normal", "Home", 1, "normal");
    assert_eq(then::plan(fleet, 47), []);
    given::waypoint("There", "Near", 1, "rendezvous");
    assert_eq(then::plan(fleet, 47), then::in_near(["move_to_location There"]));
    given::claim("Terrans", "move_to_location", given::waypoint("Here", "Home", 9, "rendezvous"));
    assert_eq(then::plan(fleet, 47), ["move_to_location Here"]);
}

fn test_50_rescues_lifepods_only_within_the_system() {
    let fleet = given::fleet();
    given::claim("Terrans", "rescue_survivors", given::place("lifepod", "Claimed", "Home", 1, #{}));
    given::place("lifepod", "There", "Near", 1, #{});
    assert_eq(then::plan(fleet, 50), []);
    given::place("lifepod", "Here", "Home", 9e10, #{});
    assert_eq(then::plan(fleet, 50), ["rescue_survivors Here"]);
}

fn test_54_fleet_waypoint() {
    let fleet = given::fleet();
    waypoints::mark(given::other_fleet("Other", "Home", 1, #{}, #{}));
    assert_eq(then::plan(fleet, 54), []);
    assert_eq(then::no_destinations(), 0);
    let own = given::place("waypoint", "Own", "Near", 9, #{ race: "Terrans", purpose: "fleet", fleet: fleet });
    assert_eq(then::plan(fleet, 54), then::in_near(["move_to_location Own"]));
    own.system = "Home";
    assert_eq(then::plan(fleet, 54), ["move_to_location Own"]);
}

fn test_54_reports_a_waypoint_that_it_cannot_reach() {
    let fleet = given::fleet();
    given::place("waypoint", "Own", create("system", #{ name: "Island" }), 0, #{ race: "Terrans", purpose: "fleet", fleet: fleet });
    assert_eq([then::plan(fleet, 54), then::no_destinations()], [[], 1]);
}

fn cases_54_takes_only_a_fleet_waypoint_of_its_race() {
    #{ "another purpose": ["Terrans", "normal"], "another race": ["Rivals", "fleet"] }
}

fn test_54_takes_only_a_fleet_waypoint_of_its_race(race, purpose) {
    let fleet = given::fleet();
    given::place("waypoint", "", "Home", 9, #{ race: race, purpose: purpose, fleet: fleet });
    assert_eq(then::plan(fleet, 54), []);
}
