// Tasks at waypoint zero and at a destination.

fn test_st_06_the_task_here_is_done_before_the_fleet_moves() {
    given::galaxy();
    let planet = given::colony("Us", 0, #{ ironium: 70 });
    let fleet = given::freighter(0);
    given::head_for(fleet, 100, 5);
    given::task_here(fleet, "transport", #{ load: ["ironium"] });
    advance("1y");
    assert_eq([fleet.ironium, planet.ironium, fleet.x], [70, 0, 25]);
    then::ran_in_order(["zero_load", "moves"]);
}

/// Two full freighters swap their cargo through a planet at 0. `give` sets a fleet's task.
fn exchange(x, give) {
    for cargoes in [["ironium", "boranium"], ["boranium", "ironium"]] {
        given::galaxy();
        let planet = given::colony("Us", 0, #{});
        let fleets = [given::freighter(x), given::freighter(x)];
        for index in 0..2 {
            fleets[index][cargoes[index]] = 200;
            give.call(fleets[index], planet, #{ unload: [cargoes[index]], load: [cargoes[1 - index]] });
        }
        advance("1y");
        assert_eq([fleets[0][cargoes[1]], fleets[1][cargoes[0]]], [200, 200]);
    }
}

fn test_st_07_all_unloads_come_before_all_loads() {
    exchange(0, |fleet, planet, details| given::task_here(fleet, "transport", details));
    then::ran_in_order(["zero_unload", "zero_load"]);
}

fn test_st_41_unloads_come_before_loads_at_a_destination_too() {
    exchange(20, |fleet, planet, details| given::errand(fleet, planet, "transport", details));
    then::ran_in_order(["unload", "load"]);
}

fn test_st_08_a_colony_fleet_with_no_task_waits_in_orbit() {
    given::galaxy();
    let planet = given::place("planet", 20, #{});
    let fleet = given::colonizer(0);
    given::send(fleet, planet, 5);
    advance("3y");
    assert_eq([fleet.planet, fleet.colonists, planet.race], [planet, 2_500, ()]);
}

fn test_st_09_colonize_given_in_orbit_takes_effect_as_the_next_year_begins() {
    given::galaxy();
    let race = get("race", "Us");
    race.growth_rate = 10;
    let planet = given::place("planet", 0, #{});
    let fleet = given::colonizer(0);
    given::task_here(fleet, "colonize", #{});
    assert_eq(planet.race, ());
    advance("1y");
    // It has had the whole year to grow, and has three quarters of the ship's 24 kT of ironium.
    assert_eq([planet.race, planet.colonists, planet.ironium, exists(fleet)], [race, 2_750, 18, false]);
}

fn test_st_10_no_battle_can_prevent_a_task_at_waypoint_zero() {
    given::galaxy();
    let planet = given::colony("Us", 0, #{});
    let fleet = given::fleet("Us", "freighter", 0, #{ ironium: 90 });
    given::fleet("Them", "destroyer", 0, #{});
    given::task_here(fleet, "transport", #{ unload: ["ironium"] });
    advance("1y");
    assert_eq([planet.ironium, exists(fleet)], [90, false]);
}

fn test_st_12_colonizing_and_invading_come_between_unloads_and_loads() {
    given::galaxy();
    given::place("planet", 0, #{});
    given::colony("Them", 50, #{ ironium: 40 });
    let loaders = [given::freighter(0), given::freighter(50)];
    for fleet in loaders { given::task_here(fleet, "transport", #{ load: ["ironium"] }); }
    given::task_here(given::colonizer(0), "colonize", #{});
    given::task_here(given::troops(50, 20_000), "transport", #{ unload: ["colonists"] });
    let early = given::troops(0, 500);
    given::task_here(early, "transport", #{ unload: ["colonists"] });
    advance("1y");
    // The loaders get the colony ship's scrap and the captured stock. The unload found nobody there yet.
    assert_eq([loaders[0].ironium, loaders[1].ironium, early.colonists], [18, 40, 500]);
    then::ran_in_order(["zero_unload", "zero_landings", "zero_colonize", "zero_load"]);
}

/// A freighter that waits for a full hold of 200 kT before it leaves a planet.
fn waiting(planet) {
    let fleet = given::freighter(0);
    given::task_here(fleet, "transport", #{ load: ["ironium"], wait_for: 100 });
    given::head_for(fleet, 100, 5);
    fleet
}

fn test_st_15_an_unfinished_wait_keeps_the_fleet_where_it_is() {
    given::galaxy();
    let fleet = waiting(given::colony("Us", 0, #{ ironium: 199 }));
    advance("2y");
    assert_eq([fleet.x, fleet.ironium, fleet.queue.len], [0, 199, 2]);
}

fn test_st_16_a_waiting_load_is_retried_in_both_load_phases() {
    given::galaxy();
    let mined = waiting(given::colony("Us", 0, #{ ironium: 150, mines: 100 }));
    advance("1y");
    assert_eq([mined.x, mined.ironium], [0, 200]);
    advance("1y");
    assert_eq(mined.x, 25);

    given::galaxy();
    let planet = given::colony("Us", 0, #{ ironium: 150 });
    let stocked = waiting(planet);
    advance("1y");
    planet.ironium = 50;
    advance("1y");
    assert_eq([stocked.x, stocked.ironium], [25, 200]);
}

fn test_st_40_a_destination_task_waits_for_arrival_battle_and_bombing() {
    given::galaxy();
    let planet = given::colony("Us", 50, #{});
    let fleet = given::fleet("Us", "freighter", 0, #{ colonists: 5_000 });
    given::errand(fleet, planet, "transport", #{ unload: ["colonists"] });
    advance("1y");
    assert_eq(planet.colonists, 10_000);
    given::fleet("Them", "bomber", 50, #{});
    given::fleet("Us", "destroyer", 50, #{});
    given::fleet("Them", "bomber", 50, #{});
    advance("1y");
    // The battle leaves one bomber, which kills a tenth before the 5,000 come down.
    assert_eq(planet.colonists, 14_000);
    then::ran_in_order(["fire", "bombing", "unload"]);
}

fn test_chance_settles_which_of_two_tasks_gets_the_cargo() {
    given::galaxy();
    let wins = 0;
    for round in 0..40 {
        let heap = given::place("salvage", 0, #{ ironium: 100 });
        let fleets = [given::freighter(0), given::freighter(0)];
        for fleet in fleets { given::task_here(fleet, "transport", #{ partner: heap, load: ["ironium"] }); }
        run_pass("waypoint_zero");
        assert_eq(fleets[0].ironium + fleets[1].ironium, 100);
        wins += fleets[0].ironium / 100;
    }
    assert(wins >= 10 && wins <= 30, `the first won ${wins} of 40`);
}

fn test_only_one_of_two_colonizers_gets_the_planet() {
    given::galaxy();
    let planet = given::place("planet", 0, #{});
    for race in ["Us", "Them"] { given::task_here(given::fleet(race, "colony_ship", 0, #{ colonists: 100 }), "colonize", #{}); }
    advance("1y");
    assert_eq([planet.colonists, all("fleet").len, then::times("cancelled")], [100, 1, 1]);
    assert_ne(all("fleet").first().race, planet.race);
}

fn test_a_waiting_fleet_unloads_only_once() {
    given::galaxy();
    given::colony("Us", 0, #{});
    let fleet = given::fleet("Us", "freighter", 0, #{ ironium: 50 });
    given::task_here(fleet, "transport", #{ unload: ["ironium"], load: ["ironium"], wait_for: 100 });
    advance("2y");
    assert_eq([fleet.ironium, then::times("cargo")], [50, 2]);
}

fn test_a_wait_ends_when_its_partner_leaves() {
    given::galaxy();
    let fleet = given::freighter(0);
    let partner = given::freighter(0);
    given::task_here(fleet, "transport", #{ partner: partner, load: ["ironium"], wait_for: 50 });
    given::head_for(partner, 100, 5);
    advance("1y");
    assert_eq([fleet.task, then::times("cancelled")], [(), 1]);
}

fn test_a_task_whose_partner_vanishes_does_not_fall_back_on_the_planet() {
    given::galaxy();
    let planet = given::colony("Us", 0, #{ ironium: 100 });
    let fleet = given::freighter(0);
    given::task_here(fleet, "transport", #{ partner: given::place("salvage", 0, #{ ironium: 10 }), load: ["ironium"], wait_for: 50 });
    advance("1y");
    assert_eq([fleet.ironium, planet.ironium, then::times("cancelled")], [10, 100, 1]);
}

fn test_repeated_orders_make_a_supply_run() {
    given::galaxy();
    let mine = given::colony("Us", 0, #{ ironium: 1_000 });
    let home = given::colony("Us", 25, #{});
    let fleet = given::freighter(0);
    given::task_here(fleet, "transport", #{ load: ["ironium"] });
    given::errand(fleet, home, "transport", #{ unload: ["ironium"] });
    command("repeat_orders", #{ fleet: fleet });
    advance("5y");
    assert_eq([mine.ironium, home.ironium], [400, 600]);
}
