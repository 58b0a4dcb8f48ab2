// The year as a whole.

fn test_st_01_a_year_runs_its_phases_in_order() {
    load("demo");
    let race = get("race", "Humanoids");
    race.research = 50;
    let planet = get("planet", "Hearth");
    planet.starbase_damage = 10;
    advance("1y");
    then::ran_in_order([
        "by_hand", "zero_unload", "zero_colonize", "zero_load", "traders", "packets", "rings", "moves", "arrivals",
        "growth_aboard", "packet_decay", "salvage_decay", "mining", "production", "growth", "research", "random_events",
        "engagement", "fire", "fleet_losses", "bombing", "landings", "load", "minesweeping", "ship_repair", "starbase_repair",
    ]);
}

/// What is where, with what aboard, and how each race is doing.
fn state() {
    all("fleet").map(|fleet| [fleet.id, fleet.x, fleet.y, fleet.fuel, fleet.laden, fleet.queue.map(|waypoint| waypoint.reached)])
        + all("planet").map(|planet| [planet.race?.id, planet.colonists, planet.ironium, planet.germanium, planet.factories])
        + all("ship").map(|ship| ship.damage)
        + all("race").map(|race| [race.research, race.energy, race.construction])
        + [random()]
}

fn test_st_02_saving_and_reloading_between_years_changes_nothing() {
    load("demo");
    advance("8y");
    let unbroken = state();
    load("demo");
    for year in 0..8 {
        reload();
        advance("1y");
    }
    assert_eq(state(), unbroken);
}

fn test_st_44_the_file_written_after_a_year_holds_what_the_next_needs() {
    given::galaxy();
    let planet = given::colony("Us", 25, #{ ironium: 50 });
    let fleet = given::freighter(0);
    given::errand(fleet, planet, "transport", #{ load: ["ironium"], wait_for: 100 });
    advance("1y");
    command("unload_by_hand", #{ fleet: fleet, cargo: "ironium", amount: 20 });
    reload();
    assert_eq([fleet.x, fleet.ironium, fleet.task.wait_for], [25, 50, 100]);
    assert_eq(all("transfer").map(|transfer| transfer.amount), [20]);
}

fn test_the_demo_shows_the_main_behaviours() {
    load("demo");
    advance("8y");
    let texts = events().map(|event| event.text);
    for text in [
        "Tender has unloaded 80 Boranium to Bastion", "Barge has loaded Boranium from Bastion",
        "Collier is waiting for cargo", "Collier has unloaded 200 Ironium to Hearth",
        "Mayflower has colonized Haven for the Humanoids", "Speedwell has been destroyed",
        "Envoy has caught up with the Mystery Trader", "Shadow has caught up with Envoy", "Rock has caught up with Scissors",
        "The Orbital Fort at Outpost has been destroyed", "Hammer has bombed Outpost", "Marines has taken Outpost from the Insectoids",
        "The starbase at Redoubt stops the bombs of Forlorn Hope", "The starbase at Redoubt stops the troops of Forlorn Hope",
    ] {
        assert(text in texts, `no event says "${text}"`);
    }
    for kind in [
        "shortfall", "stargate", "wormhole", "mine_hit", "out_of_fuel", "swept", "packet", "trader", "built", "research",
        "technology_stolen",
    ] {
        assert(then::times(kind) > 0, `there is no ${kind} event`);
    }
    assert_eq(get("planet", "Lure").race, ());
    texts.sort();
    texts.dedup();
    assert(texts.len <= 40, "the summary has room for 40 events");
}
