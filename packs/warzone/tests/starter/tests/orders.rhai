// Each `test_` function starts from an empty world. `watchbill docs host helpers` lists what it can call.

/// A tank that stays where it is and fires at will, in one of the game's own test worlds.
fn tank() {
    load("field");
    create("droid", #{ player: "Blue", template: "tank", mobility: "hold" })
}

fn test_a_damaged_enemy_comes_before_the_nearest() {
    let tank = tank();
    given::enemy(200, 0);
    let damaged = given::enemy(400, 0);
    damaged.health = damaged.max_health / 2;
    run_pass("decisions");
    assert_eq(tank.target, damaged);
}

fn test_a_cannon_deals_45_damage() {
    tank();
    let enemy = given::enemy(200, 0);
    enemy.health = 400;
    advance("1s");
    assert_eq(enemy.health, 355);
}
