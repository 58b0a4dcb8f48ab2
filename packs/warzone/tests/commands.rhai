// What commands refuse, and those that no behaviour above calls for.

fn test_commands_refuse_what_a_droid_cannot_do() {
    let tank = given::droid("tank", "none", "LDHH");
    let truck = given::another("truck", "none", "DH", 0, 0);
    let commander = given::another("commander", "none", "DHH", 0, 0);
    let enemy = given::enemy(-500, 0);
    let tower = given::structure("sensor_tower", 0, 0);
    for attempt in [
        ["attack", #{ droid: truck, target: enemy }, "has no weapon"],
        ["attack", #{ droid: tank, target: truck }, "is not an enemy"],
        ["attack", #{ droid: tank, target: get("spot", "Rally") }, "is not an enemy"],
        ["damage", #{ droid: tank, amount: 1, attacker: truck }, "is not an enemy"],
        ["assign_to_commander", #{ droid: tank, commander: truck }, "is not a commander"],
        ["assign_to_commander", #{ droid: enemy, commander: commander }, "is not a commander"],
        ["assign_to_commander", #{ droid: commander, commander: commander }, "cannot join"],
        ["assign_to_commander", #{ droid: truck, commander: commander }, "cannot join"],
        ["assign_to_tower", #{ droid: tank, tower: tower }, "cannot direct"],
        ["build", #{ droid: tank, design: "rearm_pad", x: 0, y: 0 }, "cannot build"],
        ["help_build", #{ droid: truck, site: tower }, "nothing to do"],
        ["set_rally_point", #{ station: tower, x: 0, y: 0 }, "has no rally point"],
        ["return_for_repair", #{ droid: enemy }, "nowhere to return to"],
        ["return_to_base", #{ droid: enemy }, "has no headquarters"],
    ] {
        let reason = refusal(attempt[0], attempt[1]);
        assert(reason.contains(attempt[2]), reason);
    }
    assert_eq(all("structure").len, 3);
}

fn test_a_new_rally_point_is_used() {
    let tank = given::wounded(given::droid("tank", "none", "LMHH"), 50);
    command("set_rally_point", #{ station: "Station", x: 2500, y: -500 });
    advance("40s");
    then::at(tank, 2500, -500);
}

fn test_return_to_base_ends_by_the_headquarters() {
    let tank = given::droid("tank", "none", "LMHG");
    command("return_to_base", #{ droid: tank });
    assert_eq(then::course(tank, "primary", 60), ["rtb", "guard"]);
    then::at(tank, 0, -6000 + 256);
}

fn test_show_orders_uses_the_game_s_names() {
    let tank = given::wounded(given::droid("tank", "none", "LMHG"), 50);
    then::tick();
    assert_eq(command("show_orders", #{ player: "Blue" }), [[label(tank), "DORDER_RTR", "DACTION_MOVE", "LMHG", "50%"]]);
}
