// Each order as a conditional action: it diverts the fleet if it finds a target, and otherwise leaves the queue alone.

fn travelling(fleet, order) {
    fleet.enqueue("move_to_location", given::body("Away", "Home", 1e9, #{ surveyed_by: [1] }));
    fleet.conditional = [#{ when: "fuel_50", order: order }];
    run_pass("conditional");
}

fn check_carries_on(fleet, order) {
    travelling(fleet, order);
    assert_eq(fired().map(|rule| rule.kept), [false]);
    assert_eq([fleet.diverted, then::queue(fleet)], [false, ["move_to_location Away"]]);
}

/// A fleet that is fit for every order, and has something aboard to deliver.
fn equipped() {
    let fleet = given::fleet_of(#{ colonist_capacity: 10, cargo_capacity: 50_000, stabilisation_days: 1 });
    let ship = fleet.ships[0];
    ship.colonists = 1;
    ship.species = "Human";
    ship.automated_mines = 1;
    // One ship is enough, whatever the others lack.
    given::add_ship(fleet, #{}, #{});
    fleet
}

/// Every order but 37, which empties the queue.
fn cases_with_no_target_the_fleet_carries_on() {
    [
        0, 1, 2, 3, 4, 5, 6, 7, 9, 10, 13, 14, 15, 16, 17, 20, 21, 22, 23, 24, 26, 27, 28,
        29, 30, 31, 32, 33, 35, 36, 38, 39, 41, 42, 43, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56,
    ]
}

fn test_with_no_target_the_fleet_carries_on(order) {
    check_carries_on(equipped(), order);
}

fn cases_a_fleet_without_the_means_carries_on_and_reports_nothing() {
    [15, 16, 17, 20, 21, 22, 24, 29, 31, 54]
}

fn test_a_fleet_without_the_means_carries_on_and_reports_nothing(order) {
    let fleet = given::fleet();
    add_targets();
    check_carries_on(fleet, order);
    assert_eq(then::texts_of(fleet), []);
}

fn add_targets() {
    given::colony("Capital", "Home", 10, #{
        capital: true, colonists: 10_000_000, colonist_status: "source", automated_mines: 1,
        fuel: 1, msp: 1, spaceport: true,
    });
    given::colony("Frontier", "Near", 10, #{ colonists: 1, colonist_status: "destination" });
    given::colony("Mine", "Home", 20, #{ mining_colony: true });
    given::body("Rock", "Home", 30, #{ class: "asteroid" });
    given::body("Distant", "Near", 30, #{});
    given::location("Location", "Home", 40);
    given::place("jump_point", "Unstable", "Home", 50, #{ explored_by: [1] });
    given::giant("Giant", "Home", 60, #{ sorium: 1 });
    given::place("wreck", "Wreck", "Home", 70, #{});
    given::place("lifepod", "Lifepod", "Home", 80, #{});
    given::waypoint("Sighting", "Home", 90, "poi");
    given::waypoint("Meeting", "Home", 100, "rendezvous");

    // Its tanker and its supply ship are different ships.
    let train = given::other_fleet("Train", "Home", 110, #{ tanker: true }, #{ fuel: 1 });
    given::add_ship(train, #{ supply_ship: true }, #{ msp: 1 });
}

/// The order, and the last thing that it queues.
fn cases_with_a_target_the_fleet_is_diverted() {
    let last = [
        [1, "geological_survey Rock"], [4, "geological_survey Rock"], [5, "gravitational_survey Location"],
        [6, "standard_transit to Near"], [13, "geological_survey Rock"], [14, "gravitational_survey Location"],
        [15, "load_colonists Capital"], [16, "load_colonists Capital"], [17, "unload_colonists Frontier"],
        [20, "stabilise_jump_point Unstable"], [21, "load_installation Capital"], [22, "unload_installation Mine"],
        [24, "unload_colonists Frontier"], [26, "move_to_location Giant"], [27, "salvage Wreck"],
        [29, "load_colonists Capital"], [30, "move_to_location Giant"], [32, "transfer_fuel_to_colony Capital"],
        [33, "refuel_from_colony Capital"], [41, "begin_overhaul Capital"], [42, "move_to_location Fleet Return Point"],
        [43, "resupply_from_colony Capital"], [46, "move_to_location Sighting"], [47, "move_to_location Meeting"],
        [50, "rescue_survivors Lifepod"], [51, "begin_overhaul Capital"], [52, "gravitational_survey Location"],
        [53, "load_ordnance_from_colony Capital"], [55, "refuel_from_stationary_tankers Train"],
        [56, "resupply_from_stationary_supply_ship Train"],
    ];
    let cases = #{};
    for row in last { cases[`${row[0]}`] = row; }
    cases
}

fn test_with_a_target_the_fleet_is_diverted(order, last) {
    let fleet = equipped();
    add_targets();
    travelling(fleet, order);
    let queue = then::queue(fleet);
    assert_eq([fleet.diverted, queue[-1]], [true, last]);
    assert("move_to_location Away" !in queue);
}

fn test_31_carries_on_if_the_mothership_is_in_another_system() {
    let fleet = given::fleet();
    fleet.ships[0].assigned_mothership = given::other_fleet("Carrier", "Near", 0, #{}, #{}).ships[0];
    check_carries_on(fleet, 31);
}

fn test_37_also_drops_a_parked_queue() {
    let fleet = given::fleet();
    given::colony("Depot", "Home", -1e9, #{ fuel: 1, spaceport: true });
    fleet.enqueue("move_to_location", given::body("Away", "Home", 1e9, #{}));
    fleet.conditional = [#{ when: "fuel_10", order: 37, interrupts: true }, #{ when: "fuel_50", order: 33, resume: true }];
    run_pass("conditional");
    assert_eq(fleet.parked.len, 1);
    fleet.ships[0].fuel = 10_000;
    run_pass("conditional");
    run_pass("movement");
    assert_eq([fleet.queue.len, fleet.parked.len, fleet.x], [0, 0, 0]);
}

fn test_a_fleet_that_loses_its_ships_loses_its_parked_queue() {
    let fleet = given::fleet();
    given::colony("Depot", "Home", -1e9, #{ fuel: 1, spaceport: true });
    let away = given::body("Away", "Home", 1e9, #{});
    fleet.enqueue("geological_survey", away);
    fleet.conditional = [#{ when: "fuel_50", order: 33, resume: true }];
    run_pass("conditional");
    assert_eq(away.inbound.len, 1);
    delete(fleet.ships[0]);
    run_pass("empty_fleets");
    assert_eq([fleet.queue.len, fleet.parked.len, away.inbound.len], [0, 0, 0]);
}
