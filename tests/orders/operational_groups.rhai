// Order 48, by which a new NPR ship finds a fleet to belong to.

fn recruit() {
    let fleet = given::fleet_of(#{ role: "escort" });
    fleet.race = "Swarm";
    fleet
}

/// A patrol wants two escorts, and this has one.
fn patrol(name, system, x) {
    let fleet = given::other_fleet(name, system, x, #{ role: "escort" }, #{});
    fleet.race = "Swarm";
    fleet.group = "patrol";
    fleet
}

fn test_48_joins_the_nearest_fleet_that_needs_its_class() {
    let fleet = recruit();
    given::add_ship(patrol("Whole", "Home", 1), #{ role: "escort" }, #{});
    given::claim("Swarm", "join_fleet", patrol("Expecting", "Home", 1)).ships.update("class", |ship| fleet.ships[0].class);
    assert_eq(then::plan(fleet, 48), []);
    assert_eq(fleet.awaiting_class, fleet.ships[0].class);
    patrol("There", "Near", 1);
    assert_eq(then::plan(fleet, 48), then::in_near(["join_fleet There"]));
    patrol("Here", "Home", 9);
    assert_eq(then::plan(fleet, 48), ["join_fleet Here"]);
    then::logged("As per standing orders Fleet is moving to join Here");
}

fn test_48_hands_its_ships_over_at_the_same_coordinates() {
    let fleet = recruit();
    let recipient = patrol("Here", "Home", 0);
    fleet.conditional = [#{ when: "fuel_50", order: 48 }];
    run_pass("conditional");
    assert_eq([recipient.ships.len, fleet.ships.len, fired()[0].kept], [2, 0, true]);
    run_pass("standing");
    assert(!exists(fleet), "the standing pass removes an empty NPR fleet");
}

fn test_48_skips_other_systems_for_an_immobile_recipient() {
    let fleet = recruit();
    let station = patrol("Station", "Home", 9);
    station.ships[0].class.max_speed = 1;
    patrol("There", "Near", 1);
    fleet.ships[0].class.group = "salvage";
    assert_eq([then::plan(fleet, 48), fleet.name], [[], "Salvage Group 001"]);
}

fn test_48_does_nothing_for_an_unavailable_fleet() {
    let fleet = recruit();
    patrol("Here", "Home", 9);
    fleet.available = false;
    assert_eq(then::plan(fleet, 48), []);
    assert_eq(fleet.awaiting_class, ());
}

fn test_48_starts_a_new_group_and_ends_only_its_own_scan() {
    let fleet = recruit();
    fleet.ships[0].class.group = "patrol";
    given::add_ship(patrol("Whole", "Home", 1), #{ role: "escort" }, #{});
    let later = given::other_fleet("Later", "Home", 0, #{}, #{});
    later.standing = [#{ order: 35 }];
    fleet.standing = [#{ order: 48 }, #{ order: 39 }];
    run_pass("standing");

    assert_eq([fleet.name, fleet.group], ["Patrol Group 002", "patrol"]);
    assert_eq(fleet.standing.map(|rule| [rule.priority, rule.order.id]), [[1, 46], [2, 47]]);
    assert_eq(fired().map(|rule| [rule.order, rule.kept]), [["join_operational_group", false], ["activate_shields", false]]);
}

fn test_48_changes_nothing_for_a_class_with_no_group_to_start() {
    let fleet = recruit();
    assert_eq([then::plan(fleet, 48), fired()[0].kept], [[], false]);
    assert_eq([fleet.name, fleet.group, then::rules(fleet.standing)], ["Fleet", (), [[1, 48]]]);
}

fn test_48_does_nothing_for_an_empty_fleet() {
    let fleet = recruit();
    patrol("Here", "Home", 9);
    delete(fleet.ships[0]);
    assert_eq([groups::join(fleet, 3), fleet.awaiting_class, fleet.queue.len], [false, (), 0]);
}

fn test_48_has_nowhere_to_go_once_it_has_handed_its_ships_over() {
    let fleet = recruit();
    patrol("Here", "Home", 0);
    fleet.conditional = [#{ when: "fuel_50", order: 48 }];
    run_pass("conditional");
    assert_eq([fleet.ships.len, then::queue(fleet), then::texts_of(fleet)], [0, [], []]);
}

fn test_48_joins_even_an_immobile_fleet_in_another_system() {
    let fleet = recruit();
    let station = patrol("Station", "Near", 9);
    station.ships[0].class.max_speed = 1;
    assert_eq(then::plan(fleet, 48), then::in_near(["join_fleet Station"]));
}

fn test_48_lets_the_next_rule_run_if_it_changes_nothing() {
    let fleet = recruit();
    fleet.standing = [#{ order: 48 }, #{ order: 39 }];
    run_pass("standing");
    assert(fleet.ships[0].sensors_on);
}
