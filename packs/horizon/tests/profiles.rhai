// The two lists.

fn test_ai_16_there_are_two_profiles_and_attacker_is_the_default() {
    assert_eq(all("profiles").map(|profile| profile.description), ["Attacker", "Defender"]);
    assert_eq(given::ship(#{}).profile, "attacker");
}

fn test_ai_17_the_profile_changes_only_while_docked() {
    let ship = given::ship(#{ x: -40 });
    let change = #{ ship: ship, profile: "defender" };
    assert_eq(refusal("set_profile", change), "Ship must be docked at a Base Station to change its profile");
    assert_eq(ship.profile, "attacker");
    given::order(ship, "dock", "station", "Base");
    advance(1);
    command("set_profile", change);
    assert_eq(ship.profile, "defender");
}

fn test_ai_18_settings_are_held_by_each_ship() {
    let ship = given::ship(#{ shield: 60 });
    let twin = given::blue("Twin", #{ shield: 60 });
    command("set_setting", #{ ship: ship, setting: "shield_min", percent: 70 });
    reload();
    run_pass("ai");
    assert_eq([ship.running, twin.running], [["shield_recharger"], []]);
}

fn test_ai_19_the_list_is_checked_from_the_top_in_every_tick() {
    let ship = given::ship(#{ shield: 10, armor: 10, auto_boost: 50 });
    given::attacker("Bully", ship, #{});
    advance(2);
    ship.hull = 10;
    advance(1);
    assert_eq(fired().map(|rule| `${rule.time.to_int()} ${rule.order}`), [
        "0 start_boosters", "0 start_shield_recharger", "0 start_armor_repairer", "0 fight_back", "1 fight_back", "2 escape",
    ]);
}

fn test_ai_20_a_ship_does_not_use_what_it_lacks() {
    let ship = given::every_reason("attacker");
    ship.class = "freighter";
    ship.armor = 1;
    assert_eq([then::steps(ship), ship.running, ship.queue, ship.target], [[], [], [], ()]);
}

fn test_ai_21_a_step_that_cannot_act_does_not_stop_the_list() {
    set("ship_classes.tender.fittings", ["repair_beam"]);
    then::supplies(given::every_reason("attacker"), "Patient", ["fleet_armor_repairer"]);

    let fighter = given::every_reason("defender");
    fighter.class = "fighter";
    then::attacks(fighter, "defend_mate", "Stalker");
}

fn test_ai_33_an_attacker_first_fights_back() {
    then::attacks(given::every_reason("attacker"), "fight_back", "Bully");
}

fn test_ai_34_an_attacker_next_joins_a_mates_attack() {
    let ship = given::every_reason("attacker");
    delete(get("ship", "Bully"));
    then::attacks(ship, "join_attack", "Prey");
}

fn test_ai_35_an_attacker_next_defends_a_mate() {
    let ship = given::every_reason("attacker");
    for name in ["Bully", "Hunter"] { delete(get("ship", name)); }
    then::attacks(ship, "defend_mate", "Stalker");
}

fn test_ai_36_an_attacker_supplies_a_mate_last() {
    let ship = given::every_reason("attacker");
    for name in ["Bully", "Hunter", "Stalker"] { delete(get("ship", name)); }
    then::supplies(ship, "Patient", ["fleet_armor_repairer"]);
}

fn test_ai_37_a_defender_takes_the_four_in_reverse() {
    let ship = given::every_reason("defender");
    then::supplies(ship, "Patient", ["fleet_armor_repairer"]);
    delete(get("ship", "Patient"));
    then::attacks(ship, "defend_mate", "Stalker");
    delete(get("ship", "Victim"));
    then::attacks(ship, "join_attack", "Prey");
    delete(get("ship", "Hunter"));
    then::attacks(ship, "fight_back", "Bully");
}

fn test_ai_38_mates_attacks_are_joined_in_fleet_order() {
    let ship = given::ship(#{ rank: 1 });
    given::attacking_mate("Third", "Small Fry", #{ rank: 3 });
    given::attacking_mate("Second", "Middling", #{ rank: 2 });
    let leader = given::attacking_mate("Leader", "Big Game", #{ rank: 0, x: 9 });
    then::attacks(ship, "join_attack", "Big Game");
    delete(leader);
    then::attacks(ship, "join_attack", "Middling");
}

fn test_ai_38_mates_are_defended_in_fleet_order() {
    let ship = given::ship(#{ rank: 1 });
    for rank in [3, 2, 0] { given::attacker(`Foe ${rank}`, given::mate(`Mate ${rank}`, #{ rank: rank }), #{}); }
    then::attacks(ship, "defend_mate", "Foe 0");
    delete(get("ship", "Mate 0"));
    then::attacks(ship, "defend_mate", "Foe 2");
}

fn test_ai_44_of_several_attackers_the_present_target_then_the_nearest_then_the_lowest_id() {
    let ship = given::ship(#{});
    let distant = given::attacker("Distant", ship, #{ x: 9 });
    given::attacker("Older", ship, #{ x: -4 });
    given::attacker("Younger", ship, #{ x: 4 });
    then::attacks(ship, "fight_back", "Older");
    command("set_target", #{ ship: ship, target: distant });
    then::attacks(ship, "fight_back", "Distant");
}

fn test_ai_45_no_step_starts_a_fight() {
    for profile in ["attacker", "defender"] {
        let ship = given::ship(#{ profile: profile });
        let enemy = given::enemy("Neighbour", #{ level: 2, x: 1 });
        advance(10);
        assert_eq([fired(), ship.queue, ship.target, ship.shield, enemy.shield], [[], [], (), 100, 100]);
    }
}

fn test_a_ship_sees_what_its_leader_decided_in_the_same_tick() {
    let ship = given::ship(#{ rank: 1 });
    given::attacker("Bully", given::blue("Leader", #{}), #{});
    then::attacks(ship, "join_attack", "Bully");
}

fn test_no_help_is_given_from_a_station_or_across_systems() {
    let ship = given::every_reason("defender");
    delete(get("ship", "Bully"));
    ship.docked_at = "Base";
    assert_eq(then::steps(ship), []);
    ship.docked_at = ();
    ship.system = "Near";
    assert_eq(then::steps(ship), []);
}
