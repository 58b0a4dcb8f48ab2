// The situations in which the game goes wrong. This pack and `aurora-classic` each test what comes of them.

/// A fleet on its way to a distant body, with a rule that sends it to a depot and marks where it was.
fn thirsty_fleet() {
    let fleet = given::fleet();
    given::colony("Depot", "Home", -1e9, #{ fuel: 1e6, spaceport: true });
    fleet.enqueue("move_to_location", given::body("Away", "Home", 1e9, #{}));
    fleet.conditional = [#{ when: "fuel_50", order: "refuel_at_colony", waypoint: true }];
    fleet
}

/// A civilian harvester that has used up its rule since the refresh of ten days ago.
fn settled_harvester() {
    let fleet = given::fleet();
    fleet.civilian_function = "harvester";
    advance("41d");
    fleet.standing.clear();
    fleet
}

/// Adds a fleet that raises its shields when either pass reaches it, and gives its ship.
fn witness() {
    let fleet = given::other_fleet("Later", "Home", 0, #{ fuel_capacity: 1 }, #{});
    fleet.standing = [#{ order: "activate_shields" }];
    fleet.conditional = [#{ when: "fuel_50", order: "activate_shields" }];
    fleet.ships[0]
}

/// A fleet whose rule in either pass queues orders, and then fails because no waypoint number is left.
fn faulty_fleet() {
    let fleet = thirsty_fleet();
    fleet.queue.clear();
    fleet.standing = [#{ order: "transfer_fuel_and_return" }];
    given::place("waypoint", "", "Home", 5, #{ race: "Terrans", number: 9_223_372_036_854_775_807 });
    fleet
}

/// An NPR fleet that no other wants, so that order 48 makes a patrol of it. Another, "Empty", has no ships.
fn unwanted_recruit() {
    let fleet = given::fleet_of(#{ role: "escort", group: "patrol" });
    fleet.race = "Swarm";
    fleet.standing = [#{ order: "join_operational_group" }];
    given::place("fleet", "Empty", "Home", 0, #{ race: "Swarm" });
    fleet
}

/// Two fleets at one spot, which both mark it and then leave.
fn twins() {
    let fleets = [given::fleet(), given::other_fleet("Twin", "Home", 0.5, #{}, #{})];
    for fleet in fleets {
        command("create_fleet_waypoint", #{ fleet: fleet });
        fleet.x = 1e6;
    }
    fleets
}

/// The rules after a move in a conditional list that holds the orders 1, 2 and 3 at priorities 3, 4 and 5.
fn after_move(key, priority) {
    let fleet = given::fleet();
    fleet.conditional = [1, 2, 3].map(|order| #{ when: "fuel_10", order: order, priority: order + 2 });
    command(key, #{ fleet: fleet, list: "conditional", priority: priority });
    then::rules(fleet.conditional)
}

/// The conditions on fuel and supplies that hold for a half-stocked fleet, once it has a ship that stores neither.
fn conditions_met_by_a_barge() {
    let fleet = given::fleet();
    fleet.ships[0].fuel = 50_001;
    given::add_ship(fleet, #{}, #{});
    [1, 2, 3, 7, 8, 10, 11, 12, 14].filter(|condition| holds(fleet, condition))
}
