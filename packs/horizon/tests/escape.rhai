// Auto Escape.

/// A ship with so much hull, an Auto Escape of 30, and an attacker.
fn attacked(hull, fields) {
    let ship = given::ship(#{ hull: hull, auto_escape: 30 } + fields);
    given::attacker("Bully", ship, #{});
    ship
}

fn test_ai_24_below_auto_escape_the_ship_docks_at_the_nearest_station() {
    for profile in ["attacker", "defender"] {
        then::attacks(attacked(30, #{ profile: profile }), "fight_back", "Bully");

        let ship = attacked(29.9, #{ profile: profile, shield: 0 });
        create("station", #{ name: "Closer", system: "Home", y: 39 });
        assert_eq([then::steps(ship), then::queue(ship)], [["escape"], ["dock Closer"]]);
        advance(20);
        assert_eq(ship.docked_at.name, "Closer");
    }
}

fn test_ai_24_the_nearest_station_may_be_through_a_gate() {
    let ship = attacked(10, #{ system: "Near" });
    delete(get("station", "Base"));
    advance(11);
    assert_eq(ship.docked_at.name, "Outpost");
}

fn test_ai_25_an_attack_starts_an_escape_which_goes_on_until_docked() {
    let ship = given::ship(#{ hull: 10 });
    assert_eq(then::steps(ship), []);
    let bully = given::attacker("Bully", ship, #{});
    advance(1);
    delete(bully);
    command("move", #{ ship: ship, target: get("beacon", "Buoy") });
    assert_eq([then::steps(ship), then::queue(ship)], [["escape"], ["dock Base"]]);
    advance(20);
    assert_eq([ship.docked_at.name, then::steps(ship)], ["Base", []]);
}

fn test_ai_26_an_order_is_kept_but_not_carried_out_during_an_escape() {
    let ship = attacked(10, #{});
    given::order(ship, "go_to", "beacon", "Buoy");
    advance(22);
    assert_eq([ship.docked_at.name, ship.y, ship.order], ["Base", 0, "go_to"]);
    // The station brings the hull from 10 to 30 in 10 seconds, and the buoy is 108 km from it.
    advance(6);
    assert(ship.docked);
    advance(60);
    assert_eq([ship.x, ship.y, ship.order], [0, 100, ()]);
}

fn test_ai_27_with_no_station_the_step_does_not_apply() {
    let ship = given::ship(#{ hull: 10, system: "Island" });
    given::attacker("Bully", ship, #{ system: "Island" });
    then::attacks(ship, "fight_back", "Bully");
    assert(!ship.escaping);
}

fn test_revoking_an_order_leaves_an_escape_alone_but_level_0_ends_it() {
    let ship = attacked(10, #{});
    given::order(ship, "go_to", "beacon", "Buoy");
    advance(1);
    command("revoke_order", #{ ship: ship });
    assert_eq(then::queue(ship), ["dock Base"]);
    given::level(ship, 0);
    advance(30);
    assert_eq([ship.x, ship.docked, ship.escaping], [-40, false, false]);
}
