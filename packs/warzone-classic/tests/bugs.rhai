// The game's six likely bugs, reproduced. `warzone` has a test of the same number for each.

fn test_wz_13_only_a_player_s_order_gets_a_vtol_repaired() {
    assert_eq(bugs::vtol_after_retreat("strike_tower", 1).health, 200);
    let vtol = all("droid").first();
    command("return_for_repair", #{ droid: vtol });
    advance("10s");
    assert_eq(vtol.health, 400);
}

fn test_wz_18_a_retreating_vtol_with_full_ammunition_lands_beside_the_pad() {
    assert_eq(bugs::vtol_after_retreat("strike_tower", 2), #{ on_pad: false, ammo: 2, health: 200.0 });
}

fn test_wz_19_an_empty_one_is_rearmed_but_not_repaired() {
    assert_eq(bugs::vtol_after_retreat("strike_tower", 0), #{ on_pad: true, ammo: 2, health: 200.0 });
}

fn test_wz_20_a_commander_s_vtol_has_both_bugs() {
    assert_eq(bugs::vtol_after_retreat("commander", 2), #{ on_pad: false, ammo: 2, health: 200.0 });
    assert_eq(bugs::vtol_after_retreat("commander", 0), #{ on_pad: true, ammo: 2, health: 200.0 });
}

fn test_wz_33_a_repaired_fighter_s_action_stays_move() {
    let fighter = bugs::rejoined_fighter();
    assert_eq(then::course(fighter, "action", 10), ["move"]);
    then::state(fighter, "guard", "move", "LMRG");
}

fn test_wz_34_a_move_order_cancels_a_member_s_retreat() {
    let fighter = bugs::retreating_fighter("MRG");
    given::sent(fighter.commander, -1000, 0);
    assert_eq(then::course(fighter, "primary", 60), ["move", "guard"]);
    assert_eq(fighter.health, 200);
    then::at(fighter, -1000, 0);
}

fn test_wz_63_a_guard_does_not_fire_on_the_way_back() {
    assert(!bugs::fires_on_the_way_back());
}

fn test_wz_64_afterwards_it_engages_a_passer_by_on_the_same_leash() {
    let pair = bugs::guard_and_passer_by();
    assert(then::under_fire(pair[1], 5));
    given::sent(pair[1], 0, 9000);
    assert_eq(then::course(pair[0], "action", 20), ["attack", "returntopos", "none"]);
    then::at(pair[0], 0, 0);
}

fn test_wz_64_a_guard_that_has_never_turned_back_is_not_roused() {
    given::droid("tank", "guard", "LDRG");
    assert(!then::under_fire(given::enemy(0, 900), 5));
}
