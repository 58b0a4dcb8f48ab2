// `patrol`, round three bodies that are a day's flight apart.

fn patroller() {
    let fleet = given::fleet();
    for (name, index) in ["A", "B", "C"] { given::body(name, "Home", 86e6 * (index + 1), #{}); }
    player::standing(fleet, "patrol", #{ stops: ["body:A", "body:B", "body:C"] });
    run_pass("standing");
    fleet
}

fn test_it_goes_round_and_round() {
    patroller();
    run_until(|| scene::done_at("patrol").len == 5, "8d");
    assert_eq(scene::done_at("patrol"), ["A", "B", "C", "A", "B"]);
}

fn cases_after_a_refuel_it_goes_on_from_the_stop_that_it_missed() {
    #{ "none reached": [0, ["A", "B", "C"]], "one reached": [1, ["B", "C", "A"]], "two reached": [2, ["C", "A", "B"]] }
}

fn test_after_a_refuel_it_goes_on_from_the_stop_that_it_missed(days, lap) {
    let fleet = patroller();
    scene::depot("Base", "Home", -86e6);
    player::conditional(fleet, "fuel_30", "refuel_at_colony", #{});
    if days > 0 { advance(`${days}d`); }
    fleet.ships[0].fuel = 30_000;
    advance("1d");
    assert(fleet.diverted);
    reload();
    run_until(|| !fleet.diverted, "5d");
    assert_eq(fleet.queue.map(|order| order.target.name), lap);
}

fn test_it_crosses_systems_and_leaves_out_stops_that_are_gone_or_cut_off() {
    let fleet = given::fleet();
    let stops = [given::body("A", "Near", 1e6, #{}), given::body("B", "Far", 1e6, #{}), given::body("C", "Home", 1e6, #{}), given::body("D", "Home", 2e6, #{})];
    player::standing(fleet, "patrol", #{ stops: stops });
    let gate = get("jump_point", "to Far");
    gate.stabilised = false;
    delete(stops[2]);
    run_pass("standing");
    assert_eq(then::queue(fleet), ["standard_transit to Near", "patrol A", "standard_transit to Home", "patrol D"]);
}

fn test_with_no_stop_left_it_says_so() {
    let fleet = patroller();
    fleet.queue.clear();
    for name in ["A", "B", "C"] { delete(get("body", name)); }
    run_pass("standing");
    assert_eq([fleet.queue.len, then::no_destinations()], [0, 1]);
}

fn test_each_patrol_has_its_own_place() {
    let fleet = patroller();
    player::conditional(fleet, "hostile_contact", "patrol", #{ values: #{ stops: ["body:C", "body:A"] } });
    advance("2d");
    scene::hostile("Home", "Terrans");
    advance("1d");
    assert_eq(then::queue(fleet), ["patrol A"]);
    assert_eq([fleet.standing[0].state, fleet.conditional[0].state], [#{ next: 2 }, #{ next: 1 }]);
}
