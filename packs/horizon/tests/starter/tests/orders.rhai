// Each `test_` function starts from an empty world. `watchbill docs host helpers` lists what it can call.

fn test_the_weakest_enemy_in_range_is_attacked() {
    let ship = given::ship(#{});
    given::enemy("Hurt", #{ x: 1, hull: 25 });    // a full hull is 100
    let dying = given::enemy("Dying", #{ x: 9, hull: 10 });
    given::enemy("Out of range", #{ x: 11, hull: 5 });
    run_pass("ai");
    assert_eq(ship.target, dying);
}

fn test_a_sound_enemy_is_left_alone() {
    let ship = given::ship(#{});
    given::enemy("Sound", #{ x: 1, hull: 26 });
    run_pass("ai");
    assert_eq(ship.target, ());
}

fn test_a_ship_escapes_below_60_percent_of_its_hull() {
    let ship = given::ship(#{ hull: 60 });
    given::attacker("Bully", ship, #{});
    assert(!holds(ship, "must_escape"));
    ship.hull = 59;
    assert(holds(ship, "must_escape"));
}
