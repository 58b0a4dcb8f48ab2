// Short ways to set up the world `chain`.

/// Loads it, and gives its fleet.
fn fleet() {
    load("chain");
    get("fleet", "Fleet")
}

/// The same, with some fields of the ship's class changed.
fn fleet_of(class) {
    let fleet = fleet();
    for field in class.keys() { fleet.ships[0].class[field] = class[field]; }
    fleet
}

/// A named place on the x axis of a system.
fn place(kind, name, system, x, fields) {
    create(kind, #{ name: name, system: system, x: x } + fields)
}

fn body(name, system, x, fields) {
    place("body", name, system, x, fields)
}

fn location(name, system, x) {
    place("survey_location", name, system, x, #{})
}

fn waypoint(name, system, x, purpose) {
    place("waypoint", name, system, x, #{ race: "Terrans", purpose: purpose })
}

/// A Terran colony of humans, on a surveyed body of the same name.
fn colony(name, system, x, fields) {
    let body = body(name, system, x, #{ surveyed_by: [1, 2, 3], capacity: 1e9 });
    create("population", #{ name: name, race: "Terrans", species: "Human", body: body } + fields)
}

/// Another Terran fleet, of one ship of a new class.
fn other_fleet(name, system, x, class, ship) {
    let fleet = place("fleet", name, system, x, #{ race: "Terrans" });
    add_ship(fleet, class, ship);
    fleet
}

fn add_ship(fleet, class, ship) {
    create("ship", #{ fleet: fleet, class: create("ship_class", #{ max_speed: 1000 } + class) } + ship)
}

/// A fleet of some race that already has an order with this target.
fn claim(race, action, target) {
    let fleet = other_fleet("", target.system, 0, #{}, #{});
    fleet.race = race;
    fleet.enqueue(action, target);
    fleet
}

fn notes(race, system, fields) {
    create("system_survey", #{ race: race, system: system } + fields)
}

/// The fleet, with two standing rules and two conditional ones that follow on from them.
fn fleet_with_rules() {
    let fleet = fleet();
    fleet.standing = [#{ order: 4 }, #{ order: 6 }];
    fleet.conditional = [#{ when: "fuel_30", order: 33, waypoint: true, priority: 3 }, #{ when: "fuel_100", order: 42, priority: 4 }];
    fleet
}

/// A surveyed gas giant with sorium.
fn giant(name, system, x, fields) {
    body(name, system, x, #{ gas_giant: true, sorium: 100, sorium_accessibility: 0.5, surveyed_by: [1] } + fields)
}
