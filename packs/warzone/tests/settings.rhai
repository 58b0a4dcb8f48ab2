// Secondary settings, the constants, and plain moves.

/// The settings that the player can change on a droid of a template.
fn changeable(template) {
    load("field");
    let droid = create("droid", #{ player: "Blue", template: template });
    let levels = #{ range: "long", retreat: "heavy", fire: "return", mobility: "pursue" };
    for setting in levels.keys() {
        let args = #{ droid: droid, level: levels[setting] };
        if setting in droid.role.settings {
            command(`set_${setting}`, args);
        } else {
            assert_eq(refusal(`set_${setting}`, args), `${droid} has no ${setting} setting`);
        }
    }
    command("show_orders", #{ player: "Blue" })[0][3]
}

fn test_wz_01_a_fighter_has_four_settings() {
    assert_eq([changeable("tank"), changeable("mortar")], ["LHRP", "LHRP"]);
    let letters = ["range", "retreat", "fire", "mobility"].map(|setting| all(`${setting}_levels`).map(|level| level.letter));
    assert_eq(letters, [["O", "S", "L"], ["D", "H", "M"], ["A", "R", "H"], ["P", "G", "H"]]);
}

fn test_wz_01_the_range_setting_decides_how_near_a_fighter_gets() {
    // The cannon's three ranges, less the half tile by which a chaser closes in.
    for setting in [["SDHG", 512], ["ODHG", 768], ["LDHG", 1024]] {
        let tank = given::droid("tank", "guard", setting[0]);
        let enemy = given::enemy(-2000, 0);
        command("attack", #{ droid: tank, target: enemy });
        advance("20s");
        assert_near(distance(tank, enemy), setting[1] - 64, 0.001);
    }
}

fn test_wz_02_commanders_and_vtols_have_three_settings() {
    assert_eq([changeable("commander"), changeable("bomber")], ["HRP", "HRP"]);
}

fn test_wz_03_trucks_and_repair_turrets_have_two_settings() {
    assert_eq([changeable("truck"), changeable("repair_turret")], ["HP", "HP"]);
}

fn order_after_hit(letters, percent) {
    let tank = given::wounded(given::droid("tank", "none", letters), percent);
    then::tick();
    tank.primary
}

fn test_wz_04_retreat_levels_are_inclusive() {
    assert_eq([order_after_hit("LMHH", 75.1), order_after_hit("LMHH", 75)], ["none", "rtr"]);
    assert_eq([order_after_hit("LHHH", 50.1), order_after_hit("LHHH", 50)], ["none", "rtr"]);
    assert_eq(order_after_hit("LDHH", 0.1), "none");
}

fn test_wz_05_the_constants_are_two_five_and_three_tiles() {
    assert_eq([settings::repair_range, settings::repair_maxdist, settings::defend_basedist], [2 * 128, 5 * 128, 3 * 128]);
}

fn moves_and_ends_with(template, first, letters, last) {
    let droid = given::droid(template, first, letters);
    given::sent(droid, -600, 800);
    assert_eq(then::course(droid, "primary", 10), ["move", last]);
    then::at(droid, -600, 800);
    then::state(droid, last, "none", letters);
}

fn test_wz_06_a_move_ends_in_none_with_hold_or_pursue() {
    for letters in ["LMHH", "LMHP"] { moves_and_ends_with("tank", "none", letters, "none"); }
}

fn test_wz_07_a_move_ends_in_guard_with_guard() {
    moves_and_ends_with("tank", "guard", "LMHG", "guard");
}

fn test_wz_08_a_vtol_s_move_always_ends_in_none() {
    for letters in ["MHG", "MHH", "MHP"] { moves_and_ends_with("bomber", "guard", letters, "none"); }
}
