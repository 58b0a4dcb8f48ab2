// Battles, bombs and troops, and the sweeping and repair that end the year.

fn test_st_32_battles_follow_movement_and_the_economy_and_precede_destination_tasks() {
    given::galaxy();
    let planet = given::colony("Them", 0, #{ colonists: 80_000, ironium: 40, boranium: 20, germanium: 8 });
    command("build", #{ planet: planet, design: "destroyer" });
    let victim = given::fleet("Us", "freighter", 20, #{ ironium: 10 });
    given::errand(victim, planet, "transport", #{ unload: ["ironium"] });
    given::head_for(given::scout(500), 510, 5);
    advance("1y");
    // A ship built this year has destroyed one that arrived this year, cargo and all.
    assert_eq([exists(victim), planet.ironium], [false, 0]);
    then::ran_in_order(["moves", "production", "random_events", "fire", "load"]);
}

fn test_st_33_a_colonizer_destroyed_on_arrival_does_not_colonize() {
    for guarded in [true, false] {
        given::galaxy();
        let planet = given::place("planet", 20, #{});
        if guarded { given::fleet("Them", "destroyer", 20, #{}); }
        given::errand(given::colonizer(0), planet, "colonize", #{});
        advance("1y");
        assert_eq(planet.race?.name, if guarded { () } else { "Us" });
    }
}

fn test_st_34_a_colonizer_in_orbit_owns_the_planet_before_an_attacker_arrives() {
    given::galaxy();
    let planet = given::place("planet", 0, #{});
    let colonizer = given::colonizer(0);
    let attacker = given::fleet("Them", "destroyer", 20, #{});
    given::task_here(colonizer, "colonize", #{});
    given::send(attacker, colonizer, 5);
    advance("1y");
    assert_eq([planet.race.name, attacker.planet, then::times("battle")], ["Us", planet, 0]);
}

fn test_st_35_only_the_survivors_of_the_battle_bomb_and_land() {
    given::galaxy();
    let planet = given::colony("Them", 0, #{});
    given::fleet("Them", "cruiser", 0, #{});
    given::assault(planet);
    advance("1y");
    assert_eq([get("race", "Us").fleets.len, planet.colonists, planet.race.name], [0, 10_000, "Them"]);
}

fn test_st_36_a_starbase_blocks_bombs_and_troops() {
    given::galaxy();
    let planet = given::colony("Them", 0, #{ starbase: "orbital_fort" });
    let troops = given::assault(planet);
    advance("1y");
    assert_eq([planet.colonists, troops.colonists, then::times("blocked")], [10_000, 20_000, 2]);
    given::task_here(troops, "transport", #{ unload: ["colonists"] });
    run_pass("waypoint_zero");
    assert_eq([planet.colonists, troops.colonists, then::times("blocked")], [10_000, 20_000, 3]);
}

fn test_st_37_fleets_in_orbit_block_neither() {
    given::galaxy();
    let planet = given::colony("Them", 0, #{});
    let guard = given::fleet("Them", "destroyer", 0, #{});
    // An escort draws the guard's fire, and is too weak to destroy it.
    given::fleet("Us", "destroyer", 0, #{});
    given::assault(planet);
    advance("1y");
    assert_eq([exists(guard), then::times("bombed"), planet.race.name], [true, 1, "Us"]);
}

fn test_st_38_a_starbase_lost_this_year_blocks_nothing() {
    given::galaxy();
    let planet = given::colony("Them", 0, #{ starbase: "orbital_fort" });
    given::send(given::fleet("Us", "destroyer", 20, #{}), planet, 5);
    given::assault(planet);
    advance("1y");
    assert_eq([then::times("blocked"), then::times("bombed"), planet.race.name], [0, 1, "Us"]);
}

fn test_st_39_bombs_then_one_landing_then_the_other_tasks() {
    given::galaxy();
    let planet = given::colony("Them", 0, #{ colonists: 11_000, ironium: 30 });
    let troops = given::assault(planet);
    command("set_task", #{ fleet: troops, number: 1, task: "transport", unload: ["colonists"], load: ["ironium"], amount: 12_000 });
    advance("1y");
    // Bombs leave 9,900 defenders, who are a match for 9,000 of the 12,000 that land.
    assert_eq([planet.race.name, planet.colonists, troops.colonists, troops.ironium], ["Us", 3_000, 8_000, 30]);
    then::ran_in_order(["bombing", "landings", "load"]);
}

fn test_st_42_sweeping_follows_the_tasks_and_repair_comes_last() {
    given::galaxy();
    let planet = given::colony("Us", 0, #{ starbase: "orbital_fort", starbase_damage: 30 });
    let field = given::place("minefield", 10, #{ race: "Them", mines: 400 });
    let fleet = given::fleet("Us", "destroyer", 10, #{});
    fleet.ships[0].damage = 100;
    given::send(fleet, planet, 4);
    advance("1y");
    assert_eq([field.mines, fleet.ships[0].damage, planet.starbase_damage], [300, 60, 20]);
    then::ran_in_order(["load", "minesweeping", "ship_repair", "starbase_repair"]);
    assert_eq(fired()[-1].pass, "starbase_repair");
}

fn test_st_43_a_race_steals_one_technology_a_year_at_most() {
    given::galaxy();
    set("orders.steal_technology.params.percent", 100);
    let victim = create("race", #{ name: "Victims", energy: 5, propulsion: 5 });
    let hunters = [["Us", 0], ["Us", 10], ["Us", 20], ["Them", 30]];
    for row in hunters { given::fleet(row[0], "destroyer", row[1], #{}); }
    for year in 1..=2 {
        for row in hunters { given::fleet(victim, "scout", row[1], #{}); }
        advance("1y");
        assert_eq(["Us", "Them"].map(|name| get("race", name).energy + get("race", name).propulsion), [year, year]);
    }
    assert_eq(then::times("battle"), 8);
}

fn test_sides_fire_at_once_and_leave_salvage() {
    given::galaxy();
    for race in ["Us", "Them"] { create("ship", #{ fleet: given::fleet(race, "destroyer", 0, #{}), design: "destroyer" }); }
    advance("1y");
    // Each side's 200 wrecks one ship, and half of the 40 kT of ironium in each is left.
    assert_eq(all("fleet").map(|fleet| fleet.ships.len), [1, 1]);
    assert_eq([all("salvage").map(|heap| heap.ironium), all("battle").len, all("side").len], [[40], 0, 0]);
}

fn test_a_starbase_fires_and_weapons_add_to_firepower() {
    given::galaxy();
    let race = get("race", "Them");
    race.weapons = 4;
    let planet = given::colony(race, 0, #{ starbase: "space_station" });
    let fleet = given::fleet("Us", "cruiser", 0, #{});
    run_pass("battles");
    assert_eq([fleet.ships[0].damage, planet.starbase_damage], [180, 300]);
}

fn test_a_lost_ship_takes_its_share_of_the_cargo() {
    given::galaxy();
    let fleet = given::fleet("Us", "freighter", 0, #{ ironium: 500, colonists: 10_000 });
    for more in 0..3 { create("ship", #{ fleet: fleet, design: "freighter" }); }
    given::fleet("Them", "destroyer", 0, #{});
    advance("1y");
    assert_eq([fleet.ships.len, fleet.ironium, fleet.colonists], [2, 250, 5_000]);
}

fn test_friends_do_not_fight() {
    given::galaxy();
    for race in all("race") { race.friends = all("race").filter(|other| other != race).to_array(); }
    let planet = given::colony("Them", 0, #{ starbase: "space_station" });
    let troops = given::assault(planet);
    advance("1y");
    assert_eq([then::times("battle"), planet.colonists, troops.colonists], [0, 10_000, 20_000]);
}

fn test_weak_troops_die_and_an_even_match_empties_the_planet() {
    for row in [[4_000, 6_600, "Them"], [10_000, 0, ()]] {
        given::galaxy();
        let planet = given::colony("Them", 0, #{ colonists: 11_000 });
        given::task_here(given::troops(0, row[0]), "transport", #{ unload: ["colonists"] });
        advance("1y");
        assert_eq([planet.colonists, planet.race?.name], [row[1], row[2]]);
    }
}

fn test_a_second_wave_reinforces_a_planet_that_the_first_has_taken() {
    given::galaxy();
    let planet = given::colony("Them", 0, #{ colonists: 1_100 });
    for wave in 0..2 { given::task_here(given::troops(0, 5_000), "transport", #{ unload: ["colonists"] }); }
    advance("1y");
    assert_eq([planet.colonists, then::times("invaded")], [9_000, 1]);
}

fn test_ships_mend_fastest_at_a_starbase_and_slowest_in_space() {
    given::galaxy();
    given::colony("Us", 0, #{ starbase: "orbital_fort" });
    given::colony("Us", 10, #{});
    for x in [0, 10, 20] { given::fleet("Us", "destroyer", x, #{}); }
    all("ship").update("damage", |ship| 100);
    advance("1y");
    assert_eq(all("ship").map(|ship| ship.damage), [60, 90, 96]);
}
