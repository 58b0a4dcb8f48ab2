// What the Naval Organization window shows.

fn test_a_players_order_tree() {
    given::fleet();
    assert_eq(command("order_tree", #{ race: "Terrans" }), [
        "Survey",
        "  SV: Asteroid (S)", "  SV: Body (S)", "  SV: Five System Bodies (S)", "  SV: Moon (S)", "  SV: Planet (S)",
        "  SV: Planet or Moon (S)", "  SV: Survey Location (S)", "  SV: Thirty System Bodies (S)",
        "  SV: Three Locations (S)", "  SV: Three SB/Locations (S)",
        "Logistics",
        "  LG: Overhaul at Colony", "  LG: Refuel at Colony", "  LG: Refuel from Tanker", "  LG: Replenish at Colony",
        "  LG: Replenish from Ship", "  LG: Replenish Overhaul", "  LG: Resupply at Colony",
        "  LG: Transfer Fuel and Return (S)", "  LG: Transfer Fuel To Colony (S)",
        "MoveTo",
        "  MV: Assigned Mothership (S)", "  MV: Entry Jump Point (S)", "  MV: Fleet Waypoint", "  MV: Geosurvey System",
        "  MV: Gravsurvey System", "  MV: Point of Interest", "  MV: Rendezvous Point", "  MV: Rescue Lifepod (S)",
        "  MV: Salvage Wreck", "  MV: Sorium Gas Giant", "  MV: Stabilise JP",
        "Load and Unload",
        "  LD: AM from Population", "  LD: Colonists", "  LD: Colonists at Capital", "  LD: Passengers",
        "  UL: AM at AM Colony", "  UL: Colonists", "  UL: Passengers",
        "Instant Actions",
        "  IA: Activate Shields (S)", "  IA: Active Sensors On (S)", "  IA: Clear Order List (S)",
        "  IA: Deactivate Shields (S)", "  IA: Maximum Speed (S)",
    ]);
}

fn test_an_npr_also_sees_the_npr_only_orders() {
    given::fleet();
    let players = command("order_tree", #{ race: "Terrans" });
    let extra = command("order_tree", #{ race: "Swarm" }).filter(|line| !(line in players));
    assert_eq(extra, ["  MV: Operational Group", "  MV: Sorium GG 10m Pop", "  MV: Terraform Colony", "  MV: Trade Location"]);
    assert_eq(refusal("order_tree", #{}), "Please select a race");
}

fn test_the_condition_list_is_in_display_order_without_no_condition() {
    assert_eq(command("condition_list", #{}), [
        "Fuel: 100%", "Fuel: 50% or Less", "Fuel: 40% or Less", "Fuel: 30% or Less", "Fuel: 20% or Less", "Fuel: 10% or Less",
        "MSP: 30% or Less", "MSP: 20% or Less", "MSP: 10% or Less",
        "Speed: Less than 100%", "Deployment Exceeded", "Hostile Active Ship Contact in System",
    ]);
    set("conditions.hostile_contact.display_order", 5);
    assert_eq(command("condition_list", #{})[0], "Hostile Active Ship Contact in System");
}

fn test_the_rule_list_has_a_header_for_each_list_with_rules() {
    let fleet = given::fleet_with_rules();
    let standing = [["Standing Orders"], [1, "SV: Body"], [2, "MV: Geosurvey System"]];
    let conditional = [
        [], ["Conditional Orders"],
        [3, "LG: Refuel at Colony", "Fuel: 30% or Less", "WP"], [4, "LG: Transfer Fuel and Return", "Fuel: 100%", ""],
    ];
    assert_eq(command("rule_list", #{ fleet: fleet }), standing + conditional);
    fleet.standing.clear();
    assert_eq(command("rule_list", #{ fleet: fleet }), conditional);
    fleet.conditional.clear();
    assert_eq(command("rule_list", #{ fleet: fleet }), []);
    given::fleet_with_rules().conditional.clear();
    assert_eq(command("rule_list", #{ fleet: "Fleet" }), standing);
}

fn test_the_summary_uses_descriptions_for_standing_rules_and_summary_texts_for_conditional_ones() {
    let fleet = given::fleet_with_rules();
    let conditional = "if Fuel: 30% or Less, Refuel at Colony    if Fuel Tanks Full, Unload Fuel at Colony and Return    ";
    assert_eq(command("order_summary", #{ fleet: fleet }), "SV: Body    MV: Geosurvey System    " + conditional);
    fleet.standing.clear();
    assert_eq(command("order_summary", #{ fleet: fleet }), "No Standing Orders    " + conditional);
    fleet.conditional.clear();
    assert_eq(command("order_summary", #{ fleet: fleet }), "No Standing Orders    ");
}

fn test_a_row_with_no_summary_text_is_summed_up_by_its_description() {
    let fleet = given::fleet();
    fleet.conditional = [#{ when: "fuel_100", order: 33 }];
    set("conditions.fuel_100.summary", "");
    assert_eq(command("order_summary", #{ fleet: fleet }), "No Standing Orders    if Fuel: 100%, Refuel at Colony    ");
}

fn test_the_waypoint_list_is_of_the_system_where_the_queue_ends_by_number() {
    let fleet = given::fleet();
    given::waypoint("Here", "Home", 1, "normal");
    given::place("waypoint", "", "Near", 1, #{ race: "Terrans", number: 2, purpose: "poi" });
    given::place("waypoint", "Picket", "Near", 1, #{ race: "Terrans", number: 1, orbits: given::body("Mars", "Near", 5, #{}) });
    given::place("waypoint", "Foreign", "Near", 1, #{ race: "Rivals" });
    assert_eq(command("waypoint_list", #{ fleet: fleet }), ["Here"]);
    fleet.enqueue("standard_transit", get("jump_point", "to Near"));
    assert_eq(command("waypoint_list", #{ fleet: fleet }), ["Picket (Mars)", "Point of Interest #2"]);
}

fn test_a_list_can_say_what_each_row_picks() {
    let fleet = given::fleet();
    command("add_conditional", #{ fleet: fleet, when: "fuel_30", order: "refuel_at_colony" });
    let rules = command("rule_list", #{ fleet: fleet, picks: true });
    assert_eq(rules.map(|row| "pick" in row), [false, false, true]);
    assert_eq(rules[2].pick, #{ list: "conditional", priority: 1 });
    assert_eq(command("order_tree", #{ race: "Terrans", picks: true })[1].pick.description, "SV: Asteroid");
    assert_eq(command("condition_list", #{ picks: true })[0].pick.key, "fuel_100");
}
