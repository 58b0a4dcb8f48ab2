fn three_ships() {
    let fleet = given::fleet();
    for fuel in [10, 70_000] { create("ship", #{ fleet: fleet, class: "Scout", fuel: fuel, name: `${fuel}` }); }
    fleet
}

fn fails(work) {
    try { work.call(); } catch (error) { return `${error}`; }
    "it did not fail"
}

fn test_a_closure_can_read_the_root_of_its_own_chain() {
    let fleet = three_ships();
    assert(fleet.ships.some(|ship| ship.fleet == fleet && ship.fuel > fleet.x));
    fleet.x = 5;
    fleet = ();
    let seen = [];
    [1, 2].map(|number| seen.push(number));
    assert_eq(seen, [1, 2]);
}

fn test_collections() {
    let ships = three_ships().ships;
    assert_eq([ships.len, ships.len(), ships.count(), ships.count(|ship| ship.fuel > 10)], [3, 3, 3, 2]);
    assert_eq([ships.sum(|ship| ship.fuel), ships.min(|ship| ship.fuel), ships.max(|ship| ship.fuel)], [120_010, 10, 70_000]);
    assert_eq([ships.min_by(|ship| 1), ships.max_by(|ship| 1), ships.max_by(|ship| ship.fuel)], [ships[0], ships.first(), ships[-1]]);
    let none = ships.filter(|ship| false);
    assert_eq([none.first(), none.last(), none.min(|ship| 1), none.all(|ship| false), none.is_empty], [(), (), (), true, true]);
    assert_eq([ships[1], ships[2]].min_by(|ship| ship.fuel).name, "10");
    assert_eq([min(1, 2), [1, 2].len(), [1, 2].filter(|n| n > 1), "ab".contains("a")], [1, 2, [2], true]);
}

fn test_a_filter_sees_later_writes() {
    let fleet = three_ships();
    let low = fleet.ships.filter(|ship| ship.fuel < 100);
    assert_eq(low.len, 1);
    fleet.ships[0].fuel = 0;
    assert_eq(low.len, 2);
}

fn test_writes_through_chains_and_lists() {
    let fleet = three_ships();
    fleet.ships[1].fleet.system.name = "Sol";
    fleet.race.geo_treaties.push("Rivals");
    fleet.ships[1].class.tons += 5;
    assert_eq([get("system", 1).name, fleet.race.geo_treaties.len, get("ship_class", 1).tons], ["Sol", 1, 5]);
    delete(get("race", "Rivals"));
    assert(fleet.race.geo_treaties.is_empty);
    assert(fails(|| fleet.ships.clear()).contains("follows each member's `fleet`"));
    let row = get("orders", 4);
    assert(fails(|| row.description = "x").contains("cannot be changed"));
}

fn test_reading_a_field_never_writes_it() {
    let fleet = given::fleet();
    fleet.put_at(given::body("Body", "Home", 5, #{}));
    fleet.x.to_string();
    assert_eq(fleet.orbits.name, "Body");
}

fn test_a_caught_error_leaves_nothing_half_done() {
    let fleet = given::fleet();
    assert(fails(|| create("ship", #{ fleet: fleet })).contains("needs `class`"));
    assert_eq(fleet.ships.len, 1);
}

fn test_a_row_equals_its_key_and_id_and_a_misspelt_key_is_an_error() {
    let order = get("orders", 33);
    assert(order == "refuel_at_colony" && 33 == order && order != "none" && order != ());
    assert(fails(|| order == "refuel").contains("has no row `refuel`"));
}

fn test_a_colony_is_wherever_its_body_is() {
    given::fleet();
    let colony = given::colony("Colony", "Home", 5, #{});
    colony.body.system = "Far";
    assert_eq([get("system", "Home").populations, get("system", "Far").populations], [[], [colony]]);
}

fn test_what_orbits_a_deleted_body_stays_where_it_was() {
    let fleet = given::fleet();
    fleet.put_at(given::body("Body", "Home", 0, #{ orbit_radius: 100, orbit_period: 400 }));
    set_time(100);
    delete(get("body", "Body"));
    set_time(200);
    assert_near(fleet.y, 100, 1e-9);
}

fn test_each_rule_has_its_own_saved_state_and_params() {
    let fleet = given::fleet();
    let depot = given::colony("Depot", "Home", 0, #{});
    fleet.standing = [#{ order: "count" }, #{ order: "count", params: #{ by: 5, depot: "Depot" } }];
    advance("1d");
    reload();
    advance("1d");
    assert_eq(fleet.standing.map(|rule| rule.state), [#{ total: 2, depot: () }, #{ total: 10, depot: depot }]);
}

fn test_a_script_can_end_the_pass_and_keep_its_writes() {
    let fleet = given::fleet();
    let later = given::other_fleet("Later", "Home", 0, #{}, #{});
    for each in [fleet, later] { each.standing = [#{ order: "halt" }, #{ order: 35 }]; }
    run_pass("standing");
    assert_eq([fleet.cycle_moves, later.cycle_moves, fired().len], [true, false, 1]);
}

fn test_chance_goes_on_where_a_save_left_it() {
    given::fleet();
    let unbroken = [random(), random(), random(1000)];
    given::fleet();
    let first = random();
    reload();
    assert_eq([first, random(), random(1000)], unbroken);
    assert_ne(unbroken[0], unbroken[1]);
}

fn test_there_is_no_clock_and_no_sleep() {
    assert_ne(fails(|| call(Fn("timestamp"))), "it did not fail");
    assert_ne(fails(|| call(Fn("sleep"), 1)), "it did not fail");
}

fn test_an_order_can_be_inserted_and_finished_by_a_script() {
    let fleet = given::fleet();
    fleet.enqueue("salvage");
    let first = fleet.queue.insert(0, #{ action: "begin_overhaul" });
    assert_eq(fleet.queue.map(|order| order.action), ["begin_overhaul", "salvage"]);
    assert_eq(fails(|| fleet.queue.insert(3, first)), "there is no place 3 in a list of 2");
    finish(first);
    assert_eq(fleet.queue.map(|order| order.action), ["salvage"]);
}
