// Commanders and their teams. WZ-33 and WZ-34 are in bugs.rhai.

fn artillery_detaches_and_ends_with(letters, last) {
    let mortar = given::supporter("mortar", letters, "commander");
    then::state(mortar, "firesupport", "firesupport", letters);
    then::retreats_and_rallies(mortar, 70, last);
    assert_eq(mortar.commander, ());
}

fn test_wz_24_holding_artillery_detaches_and_ends_with_none() {
    artillery_detaches_and_ends_with("LMHH", "none");
}

fn test_wz_25_guarding_artillery_detaches_and_ends_with_guard() {
    artillery_detaches_and_ends_with("LMHG", "guard");
}

fn test_wz_26_pursuing_artillery_detaches_and_ends_with_none() {
    artillery_detaches_and_ends_with("LMHP", "none");
}

fn test_wz_27_a_recruit_keeps_its_range_and_takes_the_rest() {
    then::state(given::member(given::droid("commander", "guard", "MRH"), "tank", "SDAP"), "guard", "none", "SMRH");
}

fn change_all_three(commander) {
    command("set_retreat", #{ droid: commander, level: "heavy" });
    command("set_fire", #{ droid: commander, level: "hold" });
    command("set_mobility", #{ droid: commander, level: "guard" });
}

fn test_wz_28_a_commander_s_changes_reach_its_fighters() {
    let tank = given::member(given::droid("commander", "guard", "MRH"), "tank", "SDAP");
    change_all_three(tank.commander);
    assert_eq(orders::letters(tank), "SHHG");
    assert(refusal("set_fire", #{ droid: tank, level: "at_will" }).contains("takes its fire setting from"));
    command("set_range", #{ droid: tank, level: "long" });
    assert_eq(orders::letters(tank), "LHHG");
}

fn test_wz_29_artillery_and_vtols_keep_their_own_settings() {
    let commander = given::droid("commander", "guard", "MRH");
    let team = [given::member(commander, "mortar", "SDAP"), given::member(commander, "bomber", "DAP")];
    assert_eq(team.map(|member| orders::letters(member)), ["SDAP", "DAP"]);
    change_all_three(commander);
    assert_eq(team.map(|member| orders::letters(member)), ["SDAP", "DAP"]);
}

/// A commander, a whole tank, a scratched one and a mortar, just sent for repair.
fn team_sent_for_repair() {
    let commander = given::droid("commander", "guard", "MRG");
    let team = [commander] + ["tank", "tank", "mortar"].map(|template| given::member(commander, template, "LMRG"));
    given::wounded(team[2], 90);
    command("return_for_repair", #{ droid: commander });
    team
}

fn test_wz_30_a_commander_takes_its_whole_team_for_repair() {
    let team = team_sent_for_repair();
    advance("1s");
    assert_eq(team.map(|droid| droid.primary), ["rtr", "rtr", "rtr", "rtr"]);
    assert(team.all(|droid| droid.x > 0));
}

fn test_wz_31_with_nothing_to_repair_a_member_moves_to_the_rally_point() {
    let team = team_sent_for_repair();
    let tank = team[1];
    then::play_until(|| tank.primary != "rtr");
    then::state(tank, "move", "move", "LMRG");
    assert(distance(tank, get("structure", "Station")) <= 256);
    advance("40s");
    for droid in team { then::at(droid, 2000, 1500); }
    assert_eq(tank.commander, team[0]);
}

fn test_wz_32_a_repaired_fighter_heads_back_to_its_commander() {
    for letters in ["MRG", "MRH"] {
        let fighter = bugs::retreating_fighter(letters);
        then::play_until(|| fighter.primary != "rtr");
        then::state(fighter, "guard", "move", `L${letters}`);
        assert_eq([fighter.health, fighter.queue[0].target], [400, fighter.commander]);
        then::play_until(|| distance(fighter, fighter.commander) < 257);
    }
}

/// What a commander, two tanks and a mortar aim at after one of the tanks is shot.
fn targets_after_ambush(letters) {
    let commander = given::droid("commander", "guard", letters);
    let team = [commander] + ["tank", "tank", "mortar"].map(|template| given::member(commander, template, "LDRG"));
    given::shot(team[1], given::enemy(-900, 0));
    team.map(|droid| droid.target?.player?.name)
}

fn test_wz_36_a_team_turns_on_an_attacker_unless_it_holds_fire() {
    for letters in ["DRG", "DRH", "DRP"] { assert_eq(targets_after_ambush(letters), ["Red", "Red", "Red", "Red"]); }
    assert_eq(targets_after_ambush("DHG"), [(), (), (), ()]);
}

fn test_a_team_moves_attacks_and_stops_with_its_commander() {
    let commander = given::droid("commander", "guard", "DHG");
    let tank = given::member(commander, "tank", "LDHG");
    let mortar = given::member(commander, "mortar", "LDRG");
    given::sent(commander, -2000, 0);
    advance("40s");
    then::at(tank, -2000, 0);
    assert_near(distance(mortar, commander), 256, 0.001);

    let enemy = given::enemy(-4000, 0);
    command("attack", #{ droid: commander, target: enemy });
    then::tick();
    assert_eq([tank.target, mortar.target], [enemy, enemy]);
    command("stop", #{ droid: commander });
    then::tick();
    assert_eq([tank.action, mortar.action], ["none", "firesupport"]);
}

fn test_an_order_of_its_own_takes_a_unit_out_of_its_team() {
    let tank = given::member(given::droid("commander", "guard", "DHH"), "tank", "LDHG");
    given::sent(tank, -2000, 0);
    advance("30s");
    assert_eq([tank.commander, tank.primary, tank.x], [(), "none", -2000]);
}

fn test_fire_support_ends_with_its_spotter() {
    let mortar = given::supporter("mortar", "LDRG", "commander");
    given::wounded(mortar.commander, 0);
    then::tick();
    then::state(mortar, "guard", "none", "LDRG");
}
