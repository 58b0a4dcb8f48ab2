// What the script of each outcome gives, before its `measure` is applied.

fn test_a_destroyed_ship_is_lost_and_takes_its_hull_with_it() {
    let ship = given::ship(#{ level: 0, hull: 60 });
    let enemy = given::enemy("Enemy", #{ shield: 0, armor: 0, hull: 4 });
    let before = outcome("ships_lost");
    assert_eq(outcome("hull_left"), 64);
    command("attack", #{ ship: ship, target: enemy });
    run_until(|| !exists(enemy), 5);
    assert_eq([outcome("ships_lost") - before, outcome("hull_left")], [1, 60]);
}

fn test_attacking_takes_both_a_target_and_a_weapon_that_is_on() {
    given::ship(#{ running: ["weapon"] });
    given::mate("Watcher", #{ target: given::enemy("Watched", #{}) });
    assert_eq(outcome("seconds_attacking"), 0);
    given::attacking_mate("Hunter", "Prey", #{});
    assert_eq(outcome("seconds_attacking"), 1);
}

fn test_a_ship_counts_as_shut_down_until_it_restarts() {
    given::ship(#{ level: 0, r: 1, running: ["booster"] });
    assert_eq(outcome("seconds_shut_down"), 0);
    advance(9);
    assert_eq(outcome("seconds_shut_down"), 1);
    advance(2);
    assert_eq(outcome("seconds_shut_down"), 0);
}
