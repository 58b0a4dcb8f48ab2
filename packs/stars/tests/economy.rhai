// Growth, decay, mining, production, research and comets.

fn test_st_28_only_inner_strength_colonists_grow_aboard_and_after_moving() {
    given::galaxy();
    all("race").update("growth_rate", |race| 20);
    let race = get("race", "Us");
    race.inner_strength = true;
    let fleets = [given::troops(0, 1_000), given::troops(0, 19_950), given::fleet("Them", "freighter", 0, #{ colonists: 1_000 })];
    given::head_for(fleets[0], 100, 5);
    advance("1y");
    // Half the race's rate, and no more than the hold takes.
    assert_eq(fleets.map(|fleet| fleet.colonists), [1_100, 20_000, 1_000]);
    then::ran_in_order(["moves", "growth_aboard"]);
}

fn test_st_29_packets_and_salvage_decay_between_movement_and_mining() {
    given::galaxy();
    let packet = given::place("packet", 0, #{ destination: given::colony("Us", 500, #{}), ironium: 200 });
    let heap = given::place("salvage", 20, #{ ironium: 100 });
    let crumb = given::place("salvage", 90, #{ ironium: 1 });
    let fleet = given::freighter(0);
    given::errand(fleet, heap, "transport", #{ load: ["ironium"] });
    advance("1y");
    assert_eq([packet.ironium, fleet.ironium, exists(crumb)], [180, 90, false]);
    then::ran_in_order(["moves", "packet_decay", "salvage_decay", "mining"]);
}

fn test_st_30_what_is_mined_in_a_year_can_all_be_spent_in_it() {
    given::galaxy();
    // A scout costs 20 resources and 10 kT of ironium, which is just what 20 mines yield at 50%.
    let planet = given::colony("Us", 0, #{ colonists: 100_000, mines: 20 });
    command("build", #{ planet: planet, design: "scout", quantity: 2 });
    advance("1y");
    assert_eq([all("fleet").len, planet.ironium, planet.projects[0].quantity], [1, 0, 1]);
    assert_eq(all("fleet").first().planet, planet);
}

fn test_st_31_production_then_growth_then_research_then_random_events() {
    given::galaxy();
    set("orders.comet_strike.params.percent", 100);
    let race = get("race", "Us");
    race.growth_rate = 20;
    let planet = given::colony("Us", 0, #{ colonists: 100_000 });
    advance("1y");
    // The 100 resources are those of the people before they grew, and 50 buy a level. The comet kills a quarter of 120,000.
    assert_eq([race.energy, race.research, planet.colonists], [1, 50, 90_000]);
    then::ran_in_order(["production", "growth", "research", "random_events"]);
}

fn test_a_starbase_is_paid_for_over_several_years() {
    given::galaxy();
    let planet = given::colony("Us", 0, #{ colonists: 30_000, ironium: 24, germanium: 32 });
    command("build", #{ planet: planet, design: "orbital_fort" });
    advance("2y");
    assert_eq([planet.starbase, planet.projects[0].spent], [(), 60]);
    advance("1y");
    assert_eq([planet.starbase, planet.germanium, planet.race.research], ["orbital_fort", 0, 10]);
}

fn test_spare_resources_build_factories_and_then_mines() {
    load("empty");
    let planet = given::colony("Us", 0, #{ colonists: 52_000, germanium: 12 });
    run_pass("production");
    assert_eq([planet.factories, planet.mines, planet.germanium, planet.race.research], [3, 4, 0, 2]);
}

fn test_crowding_slows_growth_and_an_emptied_planet_is_given_up() {
    given::galaxy();
    all("race").update("growth_rate", |race| 10);
    let planets = [250_000, 625_000, 1_000_000, 0].map(|people| given::colony("Us", people, #{ colonists: people }));
    run_pass("growth");
    assert_eq(planets.map(|planet| planet.colonists), [275_000, 656_250, 1_000_000, 0]);
    assert_eq(planets[3].race, ());
}

fn test_a_new_packet_moves_next_year_and_only_a_driver_catches_it_whole() {
    // The packet's 40 kT of each mineral decay to 36 in the year after the launch.
    for row in [["driver_station", 36, 10_000], [(), 11, 8_920]] {
        given::galaxy();
        let source = given::colony("Us", 0, #{ starbase: "driver_station", ironium: 40, boranium: 40, germanium: 40 });
        let target = given::colony("Us", 90, #{ starbase: row[0] });
        command("set_packet_destination", #{ planet: source, destination: target });
        advance("1y");
        assert_eq(all("packet").map(|packet| packet.x), [0]);
        advance("2y");
        assert_eq([target.ironium, target.colonists, all("packet").len], [row[1], row[2], 0]);
    }
}
