// VTOLs, rearm pads and the headquarters. WZ-18 to WZ-20 are in bugs.rhai.

fn test_wz_13_stations_and_turrets_ignore_a_vtol() {
    let vtol = given::wounded(given::droid("bomber", "none", "DAG"), 50);
    vtol.x = 1900;
    given::another("repair_turret", "guard", "DG", 1800, 0);
    given::pad();
    advance("20s");
    assert_eq([vtol.x, vtol.health], [1900, 200]);
}

fn test_wz_13_a_trip_only_to_rearm_restores_no_health() {
    let vtol = given::wounded(given::droid("bomber", "none", "MAG"), 80);
    given::pad();
    vtol.ammo = 0;
    assert_eq(then::course(vtol, "primary", 20), ["rearm", "none"]);
    assert_eq([vtol.ammo, vtol.health], [2, 320]);
}

fn test_wz_14_return_for_repair_mends_a_vtol_at_a_pad() {
    let vtol = given::wounded(given::droid("bomber", "none", "MAG"), 80);
    given::pad();
    command("return_for_repair", #{ droid: vtol });
    advance("20s");
    then::at(vtol, -2000, 0);
    assert(vtol.landed && !vtol.damaged);
}

fn test_wz_15_with_no_pad_it_lands_by_the_headquarters() {
    let vtol = given::wounded(given::droid("bomber", "none", "MAG"), 80);
    command("return_for_repair", #{ droid: vtol });
    assert_eq(then::course(vtol, "primary", 20), ["rtb", "none"]);
    then::by_base(vtol);
    assert_eq(vtol.health, 320);
}

fn test_wz_16_a_damaged_vtol_stays_attached_to_its_tower() {
    let vtol = given::supporter("bomber", "MAG", "strike_tower");
    let tower = vtol.tower;
    given::pad();
    given::wounded(vtol, 50);
    advance("1s");
    assert_eq([vtol.task, vtol.primary, vtol.tower], ["retreat_to_pad", "firesupport", tower]);
}

fn test_wz_17_with_no_pad_it_passes_over_the_station_for_the_base() {
    let vtol = given::wounded(given::supporter("bomber", "MAG", "strike_tower"), 50);
    then::lands_at_base(vtol);
    assert_eq(vtol.health, 200);
}

fn test_wz_20_a_commander_s_damaged_vtol_goes_to_base_with_no_pad() {
    then::lands_at_base(given::wounded(given::supporter("bomber", "MAG", "commander"), 50));
}

/// A VTOL whose commander has just been told to attack.
fn strike() {
    let vtol = given::supporter("bomber", "MAG", "commander");
    command("attack", #{ droid: vtol.commander, target: given::enemy(0, 1200) });
    vtol
}

fn test_wz_21_a_vtol_attacks_its_commander_s_target() {
    let vtol = strike();
    then::tick();
    let enemy = vtol.commander.target;
    assert_eq([vtol.target, vtol.ammo], [enemy, 2]);
    then::state(vtol, "firesupport", "attack", "MAG");
    then::play_until(|| vtol.ammo == 1);
    assert(distance(vtol, enemy) <= 256 && enemy.health <= 1e6 - 50);
}

fn test_wz_22_an_empty_vtol_rearms_and_stays_on_the_pad() {
    let vtol = strike();
    given::pad();
    assert_eq(then::course(vtol, "ammo", 60), [2, 1, 0, 1, 2]);
    then::at(vtol, -2000, 0);
    then::state(vtol, "firesupport", "firesupport", "MAG");

    command("attack", #{ droid: vtol.commander, target: vtol.commander.target });
    then::tick();
    assert_eq([vtol.action, vtol.landed], ["attack", false]);
}

fn test_wz_23_an_empty_vtol_with_no_pad_lands_at_base() {
    let vtol = strike();
    then::lands_at_base(vtol);
    assert_eq(vtol.ammo, 0);

    given::pad();
    advance("30s");
    assert_eq(vtol.ammo, 2);
}

fn test_a_hit_turns_a_trip_to_rearm_into_a_retreat() {
    let vtol = given::droid("bomber", "none", "MAG");
    given::pad();
    vtol.ammo = 0;
    advance("1s");
    given::wounded(vtol, 50);
    assert_eq(then::course(vtol, "primary", 20), ["rtr", "none"]);
    assert_eq([vtol.ammo, vtol.health], [2, 400]);
}

fn test_a_strike_tower_sends_its_vtol_at_what_it_sees() {
    let vtol = given::supporter("bomber", "MAG", "strike_tower");
    let enemy = given::enemy(-2000, 0);
    advance("10s");
    assert_eq(enemy.health, 1e6 - 2 * 50);
}
