// Attack orders, sensor towers, guard and pursuit. WZ-63 and WZ-64 are in bugs.rhai.

fn test_wz_49_a_holding_unit_does_not_go_after_a_distant_target() {
    let tank = given::droid("tank", "none", "LMAH");
    command("attack", #{ droid: tank, target: given::enemy(-1025, 0) });
    assert_eq(then::course(tank, "primary", 5), ["none"]);
    then::at(tank, 0, 0);
    then::state(tank, "none", "none", "LMAH");
}

fn test_a_holding_unit_attacks_until_its_target_leaves_range() {
    let tank = given::droid("tank", "none", "LMHH");
    let enemy = given::enemy(-900, 0);
    command("attack", #{ droid: tank, target: enemy });
    given::sent(enemy, -2000, 0);
    assert_eq(then::course(tank, "primary", 5), ["attack", "none"]);
    assert_eq([tank.x, enemy.health], [0, 1e6 - 30]);
}

/// Asserts that a tank keeps up its attack on an enemy that flees far out of its first range.
fn hunts_down(tank, enemy, letters) {
    given::sent(enemy, -5000, 0);
    assert_eq(then::course(tank, "primary", 20), ["attack"]);
    then::state(tank, "attack", "attack", letters);
    assert(tank.x < -2000 && then::under_fire(enemy, 3));
}

fn test_wz_50_a_direct_order_overrides_hold_fire_and_the_leash() {
    let tank = given::droid("tank", "guard", "LMHG");
    let enemy = given::enemy(-900, 0);
    command("attack", #{ droid: tank, target: enemy });
    hunts_down(tank, enemy, "LMHG");
}

fn test_an_attack_on_a_structure_ends_when_it_falls() {
    let tank = given::droid("tank", "guard", "LMHG");
    let camp = create("structure", #{ player: "Red", design: "headquarters", x: -2000, health: 60 });
    command("attack", #{ droid: tank, target: camp });
    assert_eq(then::course(tank, "primary", 20), ["attack", "guard"]);
    assert(!exists(camp));
}

/// A tower's mortar, which has just been given an enemy out in the open. A hill stands to the west.
fn bombardment() {
    let mortar = given::supporter("mortar", "LMRH", "sensor_tower");
    create("hill", #{ x: -800 });
    let enemy = given::enemy(-1600, 900);
    then::tick();
    [mortar, enemy]
}

fn seen() {
    command("show_enemies", #{ player: "Blue" }).len
}

fn test_wz_55_artillery_fires_at_what_its_tower_sees() {
    let pair = bombardment();
    then::state(pair[0], "firesupport", "attack", "LMRH");
    assert_eq([pair[0].target, pair[1].health], [pair[1], 1e6 - 40]);
}

fn test_wz_56_a_locked_enemy_stays_visible_behind_terrain() {
    let enemy = bombardment()[1];
    given::sent(enemy, -1600, 0);
    advance("10s");
    assert_eq(seen(), 1);
    assert(then::under_fire(enemy, 5));
}

fn test_wz_56_an_enemy_that_starts_behind_terrain_is_not_seen() {
    given::supporter("mortar", "LMRH", "sensor_tower");
    create("hill", #{ x: -800 });
    let enemy = given::enemy(-1600, 0);
    assert(!then::under_fire(enemy, 5));
    assert_eq(seen(), 0);

    given::another("truck", "none", "DH", -1600, 500);
    assert(then::under_fire(enemy, 5));
}

fn test_wz_57_out_of_the_tower_s_range_it_is_lost() {
    let pair = bombardment();
    // Still within the mortar's own range.
    given::sent(pair[1], 0, 2100);
    advance("20s");
    assert_eq([seen(), pair[0].target], [0, ()]);
    then::state(pair[0], "firesupport", "firesupport", "LMRH");
    assert(!then::under_fire(pair[1], 5));
}

fn test_wz_58_an_at_will_pursuer_attacks_and_follows() {
    let tank = given::droid("tank", "none", "LDAP");
    let enemy = given::enemy(-1025, 0);
    assert_eq(then::course(tank, "action", 2), ["none"]);
    enemy.x = -1024;
    hunts_down(tank, enemy, "LDAP");
}

fn ignores_a_passer_by(primary, letters) {
    let tank = given::droid("tank", primary, letters);
    let enemy = given::enemy(-500, -1500);
    given::sent(enemy, -500, 1500);
    assert_eq(then::course(tank, "action", 25), ["none"]);
    then::state(tank, primary, "none", letters);
    assert_eq([enemy.y, enemy.health], [1500, 1e6]);
}

fn test_wz_59_a_return_fire_pursuer_ignores_a_passer_by() {
    ignores_a_passer_by("none", "LDRP");
}

fn test_wz_60_once_attacked_it_fights_back_and_follows() {
    let tank = given::droid("tank", "none", "LDRP");
    let enemy = given::enemy(-900, 0);
    given::shot(tank, enemy);
    hunts_down(tank, enemy, "LDRP");
}

fn test_wz_61_a_return_fire_guard_ignores_a_passer_by() {
    ignores_a_passer_by("guard", "LDRG");
}

fn test_wz_62_a_guard_follows_for_three_tiles_and_goes_back() {
    let guard = given::droid("tank", "guard", "LDRG");
    guard.y = 300;
    let enemy = given::enemy(-1000, 300);
    given::shot(guard, enemy);
    then::state(guard, "guard", "attack", "LDRG");
    given::sent(enemy, -9000, 300);
    let furthest = then::course(guard, "x", 20).reduce(|least, x| min(least, x), 0.0);
    // It decides once a tick, in which it drives 32 units.
    assert(furthest <= -384 && furthest > -384 - 32);
    then::at(guard, 0, 300);
    then::state(guard, "guard", "none", "LDRG");
}

fn test_a_guard_goes_back_when_its_enemy_dies_or_it_is_told_to_hold_fire() {
    for ending in ["death", "hold"] {
        let guard = given::droid("tank", "guard", "SDAG");
        let enemy = given::enemy(-700, 0);
        advance("3s");
        assert(guard.x < -200);
        if ending == "death" { delete(enemy); } else { command("set_fire", #{ droid: guard, level: "hold" }); }
        assert_eq(then::course(guard, "action", 5), ["returntopos", "none"]);
        then::at(guard, 0, 0);
    }
}

fn test_wz_65_a_hold_fire_unit_does_not_react() {
    for primary in ["guard", "none"] {
        for letters in ["LDHG", "LDHP", "LDHH"] {
            let tank = given::droid("tank", primary, letters);
            let enemy = given::enemy(-900, 0);
            command("attack", #{ droid: enemy, target: tank });
            assert_eq(then::course(tank, "action", 5), ["none"]);
            assert_eq([tank.damaged, tank.x, enemy.health], [true, 0, 1e6]);
            then::state(tank, primary, "none", letters);
        }
    }
}

fn test_a_unit_fires_on_the_move_without_turning_aside() {
    let tank = given::droid("tank", "none", "LDAP");
    let enemy = given::enemy(-1500, 800);
    given::sent(tank, -3000, 0);
    assert_eq(then::course(tank, "primary", 30), ["move", "none"]);
    then::at(tank, -3000, 0);
    assert(enemy.health < 1e6);
}

fn test_equals_destroy_each_other() {
    let blue = given::droid("tank", "none", "LDAH");
    create("droid", #{ player: "Red", template: "tank", mobility: "hold", x: blue.x - 500 });
    advance("30s");
    assert(all("droid").is_empty);
}
