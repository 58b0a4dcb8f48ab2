// Editing waypoints, production and research.

fn test_st_45_a_new_waypoint_always_snaps_to_the_nearest_object() {
    given::galaxy();
    let planet = given::place("planet", 50, #{});
    let heap = given::place("salvage", 55, #{});
    given::scout(50);
    let fleet = given::scout(0);
    for x in [47, 53, 70] { given::head_for(fleet, x, 5); }
    assert_eq(fleet.queue.map(|waypoint| [waypoint.target, waypoint.x]), [[planet, 50], [heap, 55], [(), 70]]);
}

fn test_a_new_waypoint_can_be_told_not_to_snap() {
    given::galaxy();
    given::place("planet", 50, #{});
    let fleet = given::scout(0);
    command("add_waypoint", #{ fleet: fleet, x: 47, y: 0, snap: false });
    assert_eq([fleet.course.target, fleet.course.x], [(), 47]);
}

fn test_st_46_a_dragged_waypoint_snaps_unless_told_not_to() {
    given::galaxy();
    let planet = given::place("planet", 50, #{});
    let fleet = given::scout(0);
    given::head_for(fleet, 200, 8);
    command("move_waypoint", #{ fleet: fleet, number: 1, x: 48, y: 0 });
    assert_eq([fleet.course.target, fleet.course.x], [planet, 50]);
    command("move_waypoint", #{ fleet: fleet, number: 1, x: 48, y: 0, snap: false });
    advance("1y");
    assert_eq([fleet.x, fleet.planet], [48, ()]);
}

fn test_waypoints_are_numbered_from_where_the_fleet_is() {
    given::galaxy();
    given::place("planet", 0, #{ name: "Here" });
    let fleet = given::colonizer(0);
    for x in [30, 60, 90] { given::head_for(fleet, x, 6); }
    given::task_here(fleet, "colonize", #{});
    command("delete_waypoint", #{ fleet: fleet, number: 2 });
    command("set_warp", #{ fleet: fleet, number: 2, warp: 9 });
    assert_eq(command("waypoint_list", #{ fleet: fleet }), [
        [0, "Here", "Warp 5", "Colonize"], [1, "Space (30, 0)", "Warp 6", "(no task here)"], [2, "Space (90, 0)", "Warp 9", "(no task here)"],
    ]);
    command("delete_waypoint", #{ fleet: fleet, number: 0 });
    assert_eq(command("waypoint_list", #{ fleet: fleet }).map(|row| row[0]), [1, 2]);
}

fn test_a_waypoint_or_task_that_makes_no_sense_is_refused() {
    given::galaxy();
    let fleet = given::fleet("Us", "freighter", 0, #{ name: "Ours" });
    for row in [
        ["add_waypoint", #{}, "A waypoint needs either a target, or x and y"],
        ["add_waypoint", #{ x: 1 }, "A waypoint needs either a target, or x and y"],
        ["add_waypoint", #{ target: fleet }, "Ours cannot fly to Ours"],
        ["add_waypoint", #{ target: fleet.race }, "Ours cannot fly to Us"],
        ["delete_waypoint", #{ number: 1 }, "Ours has no waypoint 1"],
        ["set_task", #{ task: "transport" }, "A Transport task needs cargo to load or unload"],
        ["set_task", #{ task: "colonize", load: ["ironium"] }, "Only a Transport task moves cargo"],
        ["set_task", #{ task: "transport", unload: ["ironium"], wait_for: 50 }, "A fleet can wait only when it loads all there is"],
        ["set_task", #{ task: "transport", load: ["ironium"] }, "Ours is not at a planet, so it needs a partner"],
    ] {
        assert_eq(refusal(row[0], #{ fleet: fleet } + row[1]), row[2]);
    }
    assert(fleet.queue.is_empty);
}

fn test_research_opens_up_a_design() {
    given::galaxy();
    let planet = given::colony("Us", 0, #{ colonists: 250_000 });
    assert_eq(refusal("build", #{ planet: planet, design: "bomber" }), "A Bomber needs Weapons 2");
    command("research", #{ race: "Us", field: "weapons" });
    advance("1y");
    command("build", #{ planet: planet, design: "bomber" });
    assert_eq([planet.race.weapons, planet.projects.len], [2, 1]);
    command("clear_production", #{ planet: planet });
    assert(planet.projects.is_empty);
}

fn test_a_planet_needs_an_owner_to_build_and_a_driver_to_fling() {
    given::galaxy();
    let rock = given::place("planet", 50, #{ name: "Rock" });
    let home = given::colony("Us", 0, #{ name: "Home" });
    assert_eq(refusal("build", #{ planet: rock, design: "scout" }), "Nobody owns Rock");
    assert_eq(refusal("set_packet_destination", #{ planet: home, destination: rock }), "Home has no mass driver");
}
