// Trucks, sites and power.

/// Asserts that an idle truck works on a site at a distance, keeps its order, and ends at an x.
fn helps(primary, letters, site_x, truck_x) {
    let truck = given::droid("truck", primary, letters);
    let site = given::site(site_x);
    assert_eq(then::course(truck, "primary", 5), [primary]);
    then::state(truck, primary, "build", letters);
    then::at(truck, truck_x, 0);
    assert(site.progress > 50);
    advance("20s");
    assert(site.finished);
    then::state(truck, primary, "none", letters);
}

fn test_wz_37_a_guarding_truck_helps_from_where_it_is() {
    helps("guard", "MG", 256, 0);
}

fn test_wz_38_a_holding_or_pursuing_truck_does_too() {
    for letters in ["MH", "MP"] { helps("none", letters, 256, 0); }
}

fn test_wz_39_a_pursuing_or_guarding_truck_drives_up_to_five_tiles() {
    helps("none", "MP", 640, 640 - 256);
    helps("guard", "MG", 640, 640 - 256);
}

fn test_wz_40_a_truck_ignores_work_that_is_further_off() {
    for setting in [["MH", 257], ["MP", 641], ["MG", 641]] {
        let truck = given::droid("truck", "none", setting[0]);
        let site = given::site(setting[1]);
        assert_eq(then::course(truck, "action", 5), ["none"]);
        assert_eq([truck.x, site.progress], [0, 50]);
    }
}

fn test_wz_41_mending_a_finished_structure_is_action_build() {
    let truck = given::droid("truck", "guard", "MG");
    let tower = given::structure("sensor_tower", 200, 0);
    tower.health = 500;
    assert_eq(then::course(truck, "action", 10), ["build", "none"]);
    assert_eq(tower.health, 600);
}

/// Asserts that a truck which is hit at work ends guarding the rally point, and leaves its site unfinished.
fn abandons_work(primary, letters) {
    let truck = given::droid("truck", "none", letters);
    truck.player.power = 100;
    let site = if primary == "build" {
        command("build", #{ droid: truck, design: "sensor_tower", x: -200, y: 0 })
    } else {
        command("help_build", #{ droid: truck, site: given::site(-200) });
        truck.queue[0].target
    };
    advance("2s");
    then::state(truck, primary, "build", letters);
    let progress = site.progress;
    then::retreats_and_rallies(truck, 70, "guard");
    assert_eq(site.progress, progress);
}

fn test_wz_42_a_building_truck_retreats_and_does_not_resume() {
    for letters in ["MG", "MH"] { abandons_work("build", letters); }
}

fn test_wz_43_a_helping_truck_does_the_same() {
    for letters in ["MG", "MH"] { abandons_work("helpbuild", letters); }
}

fn test_wz_44_only_a_truck_guards_on_hold_and_only_after_repair() {
    let truck = given::droid("truck", "none", "MH");
    then::retreats_and_rallies(truck, 70, "guard");
    given::sent(truck, 2000, 1600);
    assert_eq(then::course(truck, "primary", 5), ["move", "none"]);
    then::retreats_and_rallies(given::droid("repair_turret", "none", "MH"), 70, "none");
}

/// A truck that has waited ten seconds at a tower that costs 50, with 49 power. Gives both.
fn unfunded() {
    let truck = given::droid("truck", "none", "MG");
    truck.player.power = 49;
    let site = command("build", #{ droid: truck, design: "sensor_tower", x: -200, y: 0 });
    advance("10s");
    [truck, site]
}

fn test_wz_45_nothing_rises_until_the_whole_cost_can_be_paid() {
    let pair = unfunded();
    then::state(pair[0], "build", "build", "MG");
    assert_eq([pair[1].progress, pair[1].health, pair[0].player.power], [0, 60, 49]);
}

fn test_wz_46_a_site_shows_its_marker_progress_and_health() {
    let site = unfunded()[1];
    assert_eq(command("show_sites", #{ player: "Blue" }), [[label(site), "waiting for power", 0, 10]]);
}

fn test_wz_47_sending_the_truck_away_removes_an_unfunded_blueprint() {
    let pair = unfunded();
    given::another("truck", "guard", "MG", -300, 0);
    then::tick();
    given::sent(pair[0], 1000, 0);
    then::tick();
    assert(!exists(pair[1]));
}

fn test_wz_48_once_funded_progress_and_health_rise() {
    let pair = unfunded();
    let site = pair[1];
    site.player.income = 1;
    then::play_until(|| site.funded);
    assert_eq(site.player.power, 0);
    // Ten points a second, of 200.
    advance("10s");
    assert_eq([site.progress, site.health], [50, 330]);
    advance("11s");
    assert_eq([site.progress, site.health], [100, 600]);
    then::state(pair[0], "guard", "none", "MG");
}
