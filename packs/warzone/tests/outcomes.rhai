// What the script of each outcome gives, before its `measure` is applied.

fn test_a_destroyed_droid_is_lost_and_takes_its_health_with_it() {
    let buggy = given::droid("buggy", "none", "LDHH");
    given::another("commander", "none", "DHH", 500, 0);
    let before = outcome("droids_lost");
    given::wounded(buggy, 25);
    assert_eq([outcome("droids_lost") - before, outcome("health_left")], [0, 50 + 800]);
    given::wounded(buggy, 0);
    assert_eq([outcome("droids_lost") - before, outcome("health_left")], [1, 800]);
}

fn test_a_site_counts_as_built_once_it_is_finished() {
    given::droid("truck", "guard", "MG");
    let site = given::site(256);
    // The headquarters and the station.
    assert_eq(outcome("structures_built"), 2);
    then::play_until(|| site.finished);
    assert_eq(outcome("structures_built"), 3);
}

fn test_a_droid_is_withdrawn_until_it_is_repaired() {
    let tank = given::droid("tank", "guard", "LMRG");
    assert_eq(outcome("seconds_withdrawn"), 0);
    given::wounded(tank, 50);
    advance("1s");
    assert_eq(outcome("seconds_withdrawn"), 1);
    then::play_until(|| tank.primary == "move");
    assert_eq([outcome("seconds_withdrawn"), tank.health], [0, tank.max_health]);
}
