// The game's six likely bugs, mended. `warzone-classic` has a test of the same number for each.

fn test_wz_18_a_retreating_vtol_with_full_ammunition_is_repaired_on_the_pad() {
    assert_eq(bugs::vtol_after_retreat("strike_tower", 2), #{ on_pad: true, ammo: 2, health: 400.0 });
}

fn test_wz_19_an_empty_one_is_rearmed_and_repaired() {
    assert_eq(bugs::vtol_after_retreat("strike_tower", 0), #{ on_pad: true, ammo: 2, health: 400.0 });
}

fn test_wz_20_a_commander_s_vtol_fares_as_a_tower_s() {
    for ammo in [2, 0] {
        assert_eq(bugs::vtol_after_retreat("commander", ammo), #{ on_pad: true, ammo: 2, health: 400.0 });
    }
}

fn test_wz_33_a_repaired_fighter_stops_at_its_commander() {
    then::state(bugs::rejoined_fighter(), "guard", "none", "LMRG");
}

fn test_wz_34_a_retreating_fighter_carries_on_when_its_team_moves() {
    let fighter = bugs::retreating_fighter("MRG");
    given::sent(fighter.commander, -1000, 0);
    assert_eq(then::course(fighter, "primary", 60), ["rtr", "guard"]);
    assert_eq(fighter.health, 400);
    assert_near(distance(fighter, fighter.commander), 256, 0.001);
}

fn test_wz_63_a_guard_fires_on_the_way_back() {
    assert(bugs::fires_on_the_way_back());
}

fn test_wz_64_afterwards_it_still_waits_to_be_attacked() {
    let pair = bugs::guard_and_passer_by();
    assert(!then::under_fire(pair[1], 5));
    given::shot(pair[0], pair[1]);
    assert_eq(pair[0].target, pair[1]);
}
