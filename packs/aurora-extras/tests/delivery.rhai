// `deliver_fuel_to`. Base and Outpost are 100 litres apart, so the tanker keeps 150 at Outpost.

fn tanker(litres, values) {
    let fleet = given::fleet_of(#{ tanker: true });
    fleet.ships[0].fuel = litres;
    scene::depot("Base", "Home", 0);
    given::colony("Outpost", "Home", 36e6, #{ spaceport: true });
    player::standing(fleet, "deliver_fuel_to", #{ colony: "Outpost" } + values);
    fleet
}

fn plan(fleet) {
    run_pass("standing");
    then::queue(fleet)
}

fn test_it_loads_first_with_less_than_half_its_tanks_to_give() {
    assert_eq(plan(tanker(50_000, #{})), ["stock_colony Outpost"]);
    assert_eq(plan(tanker(49_999, #{})), ["refuel_from_colony Base", "stock_colony Outpost"]);
}

fn test_it_passes_a_nearer_colony_and_keeps_enough_to_get_back() {
    let fleet = tanker(100_000, #{});
    let nearer = given::colony("Nearer", "Home", 1e6, #{ spaceport: true });
    advance("2d");
    assert_near(get("population", "Outpost").fuel, 100_000 - 100 - 150, 0.01);
    assert_near(fleet.ships[0].fuel, 150, 0.01);
    assert_eq(nearer.fuel, 0);
    assert_eq(then::queue(fleet), ["refuel_from_colony Base", "stock_colony Outpost"]);
}

fn test_it_shuttles_until_the_colony_has_enough() {
    let fleet = tanker(100_000, #{ litres: 250_000 });
    advance("10d");
    assert_near(get("population", "Outpost").fuel, 250_000, 0.01);
    assert_eq([scene::done_at("stock_colony").len, fleet.queue.len], [3, 0]);
}

fn test_it_takes_an_hour_over_50_000_litres() {
    let fleet = tanker(100_000, #{ litres: 50_000 });
    fleet.x = 36e6;
    run_pass("standing");
    then::takes(fleet, 3600);
}

fn test_it_crosses_systems() {
    let fleet = tanker(0, #{});
    let body = get("body", "Outpost");
    body.put_at(given::body("", "Near", 1e6, #{}));
    assert_eq(plan(fleet), ["refuel_from_colony Base", "standard_transit to Near", "stock_colony Outpost"]);
}

fn test_with_nowhere_to_load_it_gives_what_it_has_and_then_says_so() {
    let fleet = tanker(1_000, #{});
    delete(get("population", "Base"));
    advance("2d");
    assert_near(get("population", "Outpost").fuel, 900, 0.01);
    assert_eq([fleet.queue.len, then::no_destinations()], [0, 1]);
}

fn test_a_colony_that_is_gone_or_cannot_take_fuel_is_reported() {
    let fleet = tanker(100_000, #{});
    let colony = get("population", "Outpost");
    colony.spaceport = false;
    assert_eq(plan(fleet), []);
    delete(colony);
    assert_eq([plan(fleet), then::no_destinations()], [[], 2]);
}

fn test_a_fleet_with_no_tanker_stays() {
    let fleet = tanker(100_000, #{});
    let class = fleet.ships[0].class;
    class.tanker = false;
    assert_eq(plan(fleet), []);
}
