// What a save holds.

fn test_rules_options_and_templates_come_back() {
    let fleet = given::fleet_with_rules();
    let options = ["copy_standing", "copy_conditional", "include_squadrons", "ignore_standing", "ignore_conditional"];
    for option in options { fleet[option] = true; }
    fleet.max_order_distance = 123;
    let template = command("create_template", #{ fleet: fleet, name: "Survey" });
    reload();
    for owner in [fleet, template] { then::has_the_given_rules(owner); }
    for option in options { assert(fleet[option], option); }
    assert_eq([fleet.max_order_distance, template.name, template.race], [123, "Survey", fleet.race]);
}

fn test_every_field_of_a_waypoint_comes_back_even_a_marked_ones() {
    given::fleet();
    let fields = #{
        race: get("race", "Rivals"), purpose: "marked", number: 4, created: 99,
        orbits: given::body("Mars", "Home", 5, #{}), jump_point: get("jump_point", "to Near"),
    };
    let waypoint = given::place("waypoint", "Picket", "Home", 5, fields);
    reload();
    for field in fields.keys() { assert_eq(waypoint[field], fields[field]); }
    assert_eq([waypoint.name, waypoint.system.name, waypoint.x], ["Picket", "Home", 5]);
}
