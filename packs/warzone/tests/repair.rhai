// Retreat, repair stations and repair turrets.

fn test_wz_09_a_tower_s_artillery_retreats_and_rallies() {
    let mortar = given::supporter("mortar", "LMRH", "sensor_tower");
    assert_eq(mortar.primary, "firesupport");
    then::retreats_and_rallies(mortar, 70, "none");
    assert_eq(mortar.tower, ());
}

fn test_wz_10_a_unit_by_a_station_retreats_and_rallies() {
    for letters in ["LMHH", "LHHH"] {
        let tank = given::droid("tank", "none", letters);
        tank.x = 1800;
        then::retreats_and_rallies(tank, 45, "none");
    }
}

fn test_wz_11_a_do_or_die_unit_is_repaired_in_place() {
    for letters in ["LDHH", "LDHG", "LDHP"] {
        let tank = given::wounded(given::droid("tank", "none", letters), 20);
        tank.x = 1800;
        assert_eq(then::course(tank, "primary", 20), ["none"]);
        then::at(tank, 1800, 0);
        assert(!tank.damaged);
        then::state(tank, "none", "none", letters);
    }
}

fn test_wz_12_guard_is_taken_only_when_an_order_ends() {
    let tank = given::droid("tank", "none", "LDHH");
    command("set_mobility", #{ droid: tank, level: "guard" });
    assert_eq(then::course(tank, "primary", 5), ["none"]);
    given::sent(tank, 100, 0);
    assert_eq(then::course(tank, "primary", 5), ["move", "guard"]);
}

fn test_wz_35_only_a_fresh_hit_starts_a_retreat() {
    let tank = given::droid("tank", "none", "LMHH");
    tank.health = 100;
    assert_eq(then::course(tank, "primary", 5), ["none"]);
    given::shot(tank, given::enemy(-500, 0));
    assert_eq([tank.primary, tank.diverted], ["rtr", true]);
    assert_eq(fired().filter(|rule| rule.entity == tank).map(|rule| rule.when), ["hit_past_threshold"]);
}

fn test_a_retreat_goes_to_the_nearest_finished_station_of_its_own() {
    let tank = given::droid("tank", "none", "LMHH");
    create("structure", #{ player: "Red", design: "repair_station", x: -500 });
    create("structure", #{ player: "Blue", design: "repair_station", x: -600, progress: 99 });
    let station = given::structure("repair_station", -1000, 0);
    given::wounded(tank, 50);
    advance("20s");
    // With no rally point it stays by the station.
    assert_eq([tank.primary, tank.health, tank.x], ["none", 400, station.x + 128]);
}

fn test_a_retreat_outlives_its_station() {
    let tank = given::droid("tank", "none", "LMHH");
    let nearer = given::structure("repair_station", -1000, 0);
    given::wounded(tank, 50);
    advance("1s");
    delete(nearer);
    advance("1s");
    assert_eq([tank.primary, tank.diverted, tank.queue[0].target.name], ["rtr", true, "Station"]);
    delete(get("structure", "Station"));
    advance("1s");
    assert_eq(tank.primary, "rtb");
    delete(get("structure", "HQ"));
    advance("1s");
    then::state(tank, "none", "none", "LMHH");
}

fn test_a_unit_with_nowhere_to_retreat_to_keeps_its_orders() {
    let tank = given::droid("tank", "none", "LMHH");
    for structure in all("structure") { delete(structure); }
    given::sent(tank, -500, 0);
    given::wounded(tank, 50);
    assert_eq(then::course(tank, "primary", 10), ["move", "none"]);
    then::at(tank, -500, 0);
}

fn test_a_hit_on_the_way_to_the_rally_point_starts_another_retreat() {
    let tank = given::wounded(given::droid("tank", "none", "LMHH"), 50);
    then::play_until(|| tank.y > 500);
    then::retreats_and_rallies(tank, 50, "none");
}

/// A repair turret at the origin, and a half-wrecked tank at a distance.
fn turret_and_patient(primary, letters, x) {
    [given::droid("repair_turret", primary, letters), given::wounded(given::another("tank", "none", "LDHH", x, 0), 50)]
}

fn test_wz_51_a_holding_or_pursuing_turret_does_not_drive_to_a_patient() {
    for letters in ["DH", "DP"] {
        let pair = turret_and_patient("none", letters, 257);
        assert_eq(then::course(pair[0], "action", 5), ["none"]);
        assert_eq([pair[0].x, pair[1].health], [0, 200]);
    }
}

fn test_wz_52_a_guarding_turret_drives_to_a_patient_and_repairs_it() {
    let pair = turret_and_patient("guard", "DG", 640);
    assert_eq(then::course(pair[0], "action", 5), ["movetodroidrepair", "droidrepair"]);
    then::at(pair[0], 640 - 256, 0);
    assert(pair[1].health > 200);
}

fn test_wz_53_the_turret_ends_with_no_order() {
    let pair = turret_and_patient("guard", "DG", 500);
    advance("30s");
    assert_eq(pair[1].health, 400);
    then::state(pair[0], "none", "none", "DG");
    then::state(pair[1], "none", "none", "LDHH");
}

fn test_wz_54_any_turret_repairs_in_place_and_none_looks_past_five_tiles() {
    for letters in ["DH", "DP", "DG"] {
        let pair = turret_and_patient("none", letters, 256);
        assert_eq(then::course(pair[0], "action", 30), ["droidrepair", "none"]);
        assert_eq([pair[0].x, pair[1].health], [0, 400]);

        pair = turret_and_patient("none", letters, 641);
        assert_eq(then::course(pair[0], "action", 5), ["none"]);
    }
}

fn test_a_turret_gives_up_a_patient_that_drives_off() {
    let turret = given::droid("repair_turret", "guard", "DG");
    given::sent(given::wounded(given::another("buggy", "none", "LDHH", -600, 0), 50), -9000, 0);
    assert_eq(then::course(turret, "action", 10), ["movetodroidrepair", "none"]);
    assert(turret.x > -256);
}
