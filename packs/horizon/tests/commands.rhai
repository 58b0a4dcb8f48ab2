// What the commands refuse, and what they show.

fn test_commands_refuse_what_cannot_be_done() {
    let ship = given::ship(#{});
    given::mate("Mule", #{ class: "freighter" });
    given::mate("Tender", #{ class: "tender" });
    given::mate("Dark", #{ restarts_at: 5 });
    let enemy = given::enemy("Enemy", #{});
    given::enemy("Hidden", #{ docked_at: "Base" });
    for trial in [
        ["give_order", #{ order: "dock", target: enemy }, "Enemy cannot be the target of the Dock order"],
        ["give_order", #{ order: "follow", target: ship }, "Ship cannot be the target of the Follow order"],
        ["give_order", #{ ship: "Mule", order: "attack", target: enemy }, "Mule has no weapon"],
        ["revoke_order", #{}, "Ship has no order"],
        ["attack", #{ target: "Mule" }, "Mule is in the same fleet"],
        ["set_target", #{ target: "Hidden" }, "Hidden is docked"],
        ["orbit", #{ target: ship }, "Ship cannot be its own target"],
        ["orbit", #{ ship: "Hidden", target: ship }, "Hidden is docked"],
        ["move", #{ target: get("beacon", "Rock") }, "Rock is not a place in Home"],
        ["move", #{ target: ship.fleet }, "Blue is not a place in Home"],
        ["move", #{ target: ship.system }, "Home is not a place in Home"],
        ["switch", #{ ship: "Dark", component: "booster" }, "Dark is shut down"],
        ["switch", #{ component: "r_transferrer" }, "Ship has no Interactive R Transferrer"],
        ["switch", #{ ship: "Tender", component: "r_transferrer", mate: enemy }, "The Interactive R Transferrer needs a fleet mate"],
        ["set_setting", #{ setting: "armor_max", percent: 10 }, "Min cannot be above Max for the Active Armor Repairer"],
        ["undock", #{}, "Ship is not docked"],
        ["take_control", #{ player: "Ada", ship: enemy }, "Enemy does not belong to Ada"],
    ] {
        assert_eq(refusal(trial[0], #{ ship: ship } + trial[1]), trial[2]);
    }
}

fn test_a_mate_can_be_supplied_by_hand() {
    let ship = given::ship(#{ class: "tender", level: 0 });
    let mate = given::mate("Mate", #{ armor: 85 });
    command("switch", #{ ship: ship, component: "fleet_armor_repairer", mate: mate });
    advance(2);
    command("switch", #{ ship: ship, component: "fleet_armor_repairer", on: false });
    advance(2);
    assert_eq(mate.armor, 93);
}

fn test_the_ai_ends_at_max_a_supply_begun_by_hand() {
    let ship = given::ship(#{ class: "tender" });
    let mate = given::mate("Mate", #{ armor: 60 });
    command("switch", #{ ship: ship, component: "fleet_armor_repairer", mate: mate });
    advance(10);
    assert_eq([mate.armor, ship.running], [80, []]);
}

fn test_status_lists_a_fleet_in_order() {
    let ship = given::ship(#{ rank: 1, class: "cruiser", hull: 150 });
    given::mate("Leader", #{ docked_at: "Base" });
    given::order(ship, "go_to", "beacon", "Buoy");
    assert_eq(command("status", #{ fleet: "Blue" }).extract(1), [
        ["Leader", 0, "attacker", 100, 100, 100, 100, "", "", "Base"],
        ["Ship", 2, "attacker", 50, 100, 100, 100, "go_to", "", "Home"],
    ]);
}
