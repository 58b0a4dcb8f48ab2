// Each `test_` function starts from an empty world. `watchbill docs host helpers` lists what it can call.

fn test_a_colony_is_terraformed_up_to_the_limit() {
    given::galaxy();
    let planet = given::colony("Us", 0, #{ habitability: 97 });
    advance("1y");
    assert_eq(planet.habitability, 99);
    advance("2y");
    assert_eq(planet.habitability, 100);
}

fn test_a_ship_in_deep_space_mends_4_percent_of_its_armor() {
    given::galaxy();
    let ship = given::scout(0).ships[0];    // its armor is 20
    ship.damage = 10;
    advance("1y");
    assert_near(ship.damage, 9.2, 0.001);
}
