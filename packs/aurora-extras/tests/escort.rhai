// `escort`. The convoy makes 500 km/s, half the escort's speed.

fn convoy_in(system) {
    let fleet = given::fleet();
    let convoy = given::other_fleet("Convoy", system, 1e6, #{ max_speed: 500 }, #{});
    player::standing(fleet, "escort", #{ convoy: "Convoy" });
    run_pass("standing");
    [fleet, convoy]
}

fn test_it_finds_the_convoy_in_another_system() {
    let pair = convoy_in("Near");
    assert_eq(then::queue(pair[0]), then::in_near(["escort Convoy"]));
    advance("1d");
    assert_eq(distance(pair[0], pair[1]), 0);
}

fn test_it_keeps_up_through_two_jumps_in_one_increment() {
    let pair = convoy_in("Home");
    orders::send(pair[1], "move_to_location", given::body("Port", "Far", 1e9, #{}));
    advance("1d");
    assert_eq(pair.map(|fleet| fleet.system.name), ["Far", "Far"]);
    // In the half hour that the escort waits, the convoy makes 900,000 km.
    assert(distance(pair[0], pair[1]) <= 900_000);
    assert_eq(then::queue(pair[0]), ["escort Convoy"]);
}

fn test_it_gives_up_when_the_convoy_is_gone() {
    let pair = convoy_in("Home");
    advance("1d");
    delete(pair[1]);
    advance("1d");
    assert_eq([pair[0].queue.len, then::no_destinations()], [0, 1]);
}

fn test_it_gives_up_when_the_convoy_jumps_where_it_cannot() {
    let pair = convoy_in("Home");
    let gate = get("jump_point", "to Near");
    gate.stabilised = false;
    let class = pair[1].ships[0].class;
    class.jump_drive = true;
    pair[1].enqueue("standard_transit", gate);
    advance("1d");
    then::logged("Destination of Fleet cannot be found. Please issue new orders");
    assert_eq([pair[0].system.name, pair[0].queue.len, then::no_destinations()], ["Home", 0, 1]);
}
