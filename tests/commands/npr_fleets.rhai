// The rules that an NPR fleet takes from its operational group.

fn new_fleet(args) {
    command("create_fleet", #{ race: "Swarm", name: "New", system: "Near", x: 3, y: 4 } + args)
}

fn test_a_new_npr_fleet_takes_its_groups_two_rules() {
    given::fleet();
    let fleet = new_fleet(#{ group: "patrol" });
    assert_eq([fleet.group, then::rules(fleet.standing)], ["patrol", [[1, 46], [2, 47]]]);
    assert_eq([fleet.system.name, fleet.x, fleet.y], ["Near", 3, 4]);
}

fn test_with_no_group_it_joins_the_reinforcement_group() {
    let parent = given::fleet();
    parent.race = "Swarm";
    for fleet in [new_fleet(#{}), command("detach", #{ fleet: parent, ships: ["Beagle"] })] {
        assert_eq([fleet.group.description, then::rules(fleet.standing)], ["Reinforcement Group", [[1, 48]]]);
    }
}

fn test_a_players_fleet_has_no_group() {
    let old = given::fleet_with_rules();
    let fleet = new_fleet(#{ race: "Terrans", body: given::body("Mars", "Near", 9, #{}) });
    assert_eq([fleet.group, fleet.standing.len, fleet.x], [(), 0, 9]);
    let reason = "Only an NPR fleet has an operational group";
    assert_eq(refusal("create_fleet", #{ race: "Terrans", name: "New", body: "Mars", group: "patrol" }), reason);
    assert_eq(refusal("reset_rules", #{ fleet: old }), reason);
}

fn test_a_slot_with_the_none_row_leaves_no_rule() {
    given::fleet();
    set("operational_groups.patrol.primary", "none");
    assert_eq(then::rules(new_fleet(#{ group: "patrol" }).standing), [[2, 47]]);
}

fn test_a_reset_restores_the_rules_and_the_default_radius() {
    let fleet = given::fleet_with_rules();
    fleet.race = "Swarm";
    fleet.group = "patrol";
    fleet.max_order_distance = 15e9;
    command("reset_rules", #{ fleet: fleet });
    assert_eq([then::rules(fleet.standing), fleet.conditional.len, fleet.max_order_distance], [[[1, 46], [2, 47]], 2, 10e9]);
    command("reset_rules", #{ fleet: fleet, group: 2 });
    assert_eq([fleet.group.description, then::rules(fleet.standing)], ["Geological Survey", [[1, 13]]]);
}

fn test_a_new_npr_ship_runs_the_joining_rule_at_once() {
    given::fleet_of(#{ role: "escort", group: "patrol" });
    let args = #{ colony: given::colony("Hive", "Home", 50, #{ race: "Swarm" }), class: "Scout", name: "Escort" };
    let patrol = command("build_ship", args).fleet;
    assert_eq([patrol.name, then::rules(patrol.standing), patrol.x], ["Patrol Group 001", [[1, 46], [2, 47]], 50]);
    assert_eq(command("build_ship", args).fleet, patrol);

    let second = command("build_ship", args).fleet;
    assert_eq(second.name, "Patrol Group 002");
    second.x = 1e6;
    let recruit = command("build_ship", args).fleet;
    assert_eq([recruit.group, then::queue(recruit)], ["reinforcement", ["join_fleet Patrol Group 002"]]);
}

fn test_a_players_new_ship_waits_for_orders_with_full_tanks() {
    given::fleet_of(#{ role: "escort", group: "patrol" });
    set_time("1y");
    let ship = command("build_ship", #{ colony: given::colony("Earth", "Home", 0, #{}), class: "Scout", name: "Escort" });
    assert_eq([ship.fleet.name, ship.fleet.group, ship.fleet.standing.len], ["Escort", (), 0]);
    assert_eq([ship.fuel, ship.msp, holds(ship.fleet, "deployment_exceeded")], [100_000, 1000, false]);
}
