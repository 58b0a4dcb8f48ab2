// Wealth, production, minerals and transports: NPR-11 to NPR-15.

fn test_npr_11_research_costs_an_npr_no_wealth() {
    let race = npr::race();
    let player = get("race", "Rivals");
    given::colony("Free", "Home", 1, #{ research_labs: 5 });
    given::colony("Paid", "Home", 2, #{ research_labs: 5, race: player });
    set_step("73d");
    advance("1y");
    for owner in [race, player] { assert_near(owner.research_points, 1000, 1e-6); }
    assert_eq(race.wealth, 0);
    assert_near(player.wealth, -1000, 1e-6);
}

fn test_npr_12_production_is_cut_below_one_mark_and_restored_above_another() {
    let race = npr::race();
    delete(get("race", "Swarm"));
    for step in [[1000, 100], [999, 25], [3000, 25], [5000, 25], [5001, 100], [3000, 100]] {
        race.wealth = step[0];
        run_pass("npr");
        assert_eq(race.production_percent, step[1]);
    }
    assert_eq(npr::said("production_changed"), ["Terrans sets its production to 25%", "Terrans sets its production to 100%"]);
    assert_eq(get("race", "Rivals").production_percent, 100);
}

fn test_npr_12_the_cut_lets_finances_recover() {
    let race = npr::race();
    // Taxes are 5,000 a year. The factories cost 10,000 at full work, and 2,500 after the cut.
    let colony = given::colony("Works", "Home", 1, #{ colonists: 50e6, factories: 1000, minerals: 1e6 });
    set_step("1y");
    for wealth in [2500, 5000, 7500, 2500] {
        advance("1y");
        assert_near(race.wealth, wealth, 1e-6);
    }
    assert_near(colony.build_points, 17_500, 1e-6);
}

fn test_npr_13_transports_are_built_for_a_shipping_line() {
    npr::race();
    let yard = given::colony("Yard", "Home", 1, #{});
    let functions = [#{ cargo_capacity: 25_000 }, #{ colonist_capacity: 1000 }, #{ cargo_capacity: 500, military: true }].map(|fields| {
        let fleet = command("build_ship", #{ colony: yard, class: create("ship_class", fields), name: "New" }).fleet;
        [fleet.civilian_function, fleet.shipping_line?.name]
    });
    assert_eq(functions, [["freighter", "Line"], ["colony_ship", "Line"], ["none", ()]]);
    yard.race = "Rivals";
    assert(!command("build_ship", #{ colony: yard, class: create("ship_class", #{ cargo_capacity: 1 }), name: "Own" }).fleet.civilian);
}

fn test_npr_13_a_transport_in_an_npr_fleet_goes_to_a_line() {
    let fleet = given::fleet();
    let ark = given::add_ship(fleet, #{ colonist_capacity: 1000 }, #{});
    given::add_ship(fleet, #{ cargo_capacity: 1000, salvage_rate: 1 }, #{});
    run_pass("npr");
    assert_eq(ark.fleet, fleet);
    fleet.race = "Swarm";
    run_pass("npr");
    assert_eq([ark.fleet.shipping_line.name, ark.fleet.civilian_function, fleet.ships.len], ["Swarm Shipping", "colony_ship", 2]);
    assert_eq(ark.fleet.standing.map(|rule| rule.order), ["load_colonists", "unload_colonists_by_need"]);
}

fn test_npr_14_minerals_move_between_systems_without_freighters() {
    let race = npr::race();
    let mine = given::colony("Mine", "Far", 1, #{ minerals: 600 });
    let small = given::colony("Small", "Home", 1, #{ factories: 30 });
    let large = given::colony("Large", "Near", 1, #{ factories: 100, minerals: 100 });
    let others = [#{ minerals: 500 }, #{ factories: 10 }].map(|fields| given::colony("Rival", "Home", 1, fields + #{ race: "Rivals" }));
    run_pass("npr");
    assert_eq([mine.minerals, small.minerals, large.minerals], [0, 150, 550]);
    mine.minerals = 1000;
    run_pass("npr");
    assert_eq([mine.minerals, small.minerals, large.minerals], [400, 300, 1000]);
    assert_eq(others.map(|colony| colony.minerals), [500, 0]);
}

fn test_factories_build_no_more_than_the_minerals_allow() {
    given::fleet();
    let colony = given::colony("Works", "Home", 1, #{ factories: 100, mines: 20, automated_mines: 10 });
    set_step("1y");
    advance("1y");
    assert_eq([colony.build_points, colony.minerals, colony.race.wealth], [300, 0, -300]);
}

fn test_npr_15_an_npr_hauls_no_mines_but_delivers_colonists() {
    let fleet = given::fleet_of(#{ cargo_capacity: 50_000, colonist_capacity: 1000 });
    let ship = fleet.ships[0];
    ship.automated_mines = 1;
    ship.colonists = 1000;
    ship.species = "Human";
    given::colony("Town", "Home", 1, #{ colonists: 5, automated_mines: 3 });
    given::colony("Pit", "Home", 2, #{ mining_colony: true });
    let orders = ["load_automated_mine", "deliver_automated_mine", "unload_colonists_by_need"];
    assert_eq(orders.map(|order| then::plan(fleet, order)), [["load_installation Town"], ["unload_installation Pit"], ["unload_colonists Town"]]);
    fleet.race.npr = true;
    assert_eq(orders.map(|order| then::plan(fleet, order)), [[], [], ["unload_colonists Town"]]);
}
