// The movement, combat and use of R that the A.I. works with.

fn test_damage_goes_through_shield_armor_and_hull_and_costs_r() {
    let ship = given::ship(#{ level: 0, class: "cruiser" });
    let enemy = given::enemy("Enemy", #{ shield: 3, armor: 4 });
    command("attack", #{ ship: ship, target: enemy });
    advance(1);
    assert_eq([enemy.shield, enemy.armor, enemy.hull, ship.r], [0, 0, 97, 200 - 3 - 4 + 5]);
}

fn test_each_weapon_has_its_own_reach() {
    let ship = given::ship(#{ level: 0, class: "cruiser" });
    for shot in [[10, 90], [15, 94], [15.1, 100]] {
        let enemy = given::enemy("Enemy", #{ x: shot[0] });
        command("attack", #{ ship: ship, target: enemy });
        advance(1);
        assert_eq([enemy.shield, enemy.under_attack], [shot[1], shot[1] < 100]);
    }
}

fn test_a_shot_is_remembered_for_five_seconds() {
    let ship = given::ship(#{ level: 0 });
    given::attacker("Bully", ship, #{});
    advance(5);
    assert(ship.under_attack);
    advance(1);
    assert(!ship.under_attack);
}

fn test_two_ships_can_destroy_each_other() {
    let frail = #{ level: 0, hull: 1, armor: 0, shield: 0, running: ["weapon"] };
    let ship = given::ship(frail);
    ship.target = given::enemy("Enemy", frail + #{ target: ship });
    advance(1);
    assert_eq(all("ship"), []);
}

fn test_boosters_add_speed_and_use_r() {
    let ship = given::ship(#{ auto_boost: 0 });
    command("move", #{ ship: ship, target: get("beacon", "Buoy") });
    advance(10);
    assert_near(ship.y, 10 * (2 + 1), 1e-9);
    assert_eq(ship.r, 100 - 10 * (3 - 2));
}

fn test_an_orbit_follows_its_target_with_the_ai_off_until_it_is_stopped() {
    let ship = given::ship(#{ level: 0 });
    let other = given::mate("Other", #{ class: "freighter" });
    command("move", #{ ship: other, target: get("beacon", "Buoy") });
    command("orbit", #{ ship: ship, target: other, range: 8 });
    advance(50);
    assert_near(ship.y, 50 - 8, 1.001);
    command("stop", #{ ship: ship });
    advance(10);
    assert_near(ship.y, 50 - 8, 1.001);
}

fn test_a_shutdown_stops_the_ship_for_ten_seconds() {
    let ship = given::ship(#{ level: 0, r: 1, running: ["booster"] });
    command("move", #{ ship: ship, target: get("beacon", "Buoy") });
    advance(10);
    assert_eq([ship.y, ship.running], [0, []]);
    advance(1);
    assert_near(ship.y, 2, 1e-9);
}

fn test_a_station_shelters_and_restores_a_ship() {
    let ship = given::ship(#{ x: -40, hull: 60 });
    let enemy = given::enemy("Enemy", #{ x: -35 });
    command("attack", #{ ship: enemy, target: ship });
    given::order(ship, "dock", "station", "Base");
    advance(10);
    assert_eq([ship.hull, ship.shield, ship.under_attack, enemy.target, enemy.running], [80, 100, false, (), []]);
}
