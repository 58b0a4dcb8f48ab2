// Short ways to set up the world `three-systems`. A fighter's pools hold 100 each, so its points are percentages.

/// Loads it, and gives a Blue fighter at the centre of Home.
fn ship(fields) {
    load("three-systems");
    blue("Ship", fields)
}

/// A Blue fighter that never boosts, unless the fields say otherwise.
fn blue(name, fields) {
    create("ship", #{ name: name, fleet: "Blue", class: "fighter", system: "Home", auto_boost: 100 } + fields)
}

/// A fleet mate with its A.I. off.
fn mate(name, fields) {
    blue(name, #{ level: 0 } + fields)
}

/// A Red fighter with its A.I. off.
fn enemy(name, fields) {
    mate(name, #{ fleet: "Red" } + fields)
}

/// An enemy that has just shot at a ship.
fn attacker(name, victim, fields) {
    enemy(name, #{ victim: victim, last_shot: now() } + fields)
}

/// A fleet mate that is attacking a new enemy.
fn attacking_mate(name, enemy, fields) {
    mate(name, #{ target: enemy(enemy, #{}), running: ["weapon"] } + fields)
}

/// A tender with a reason for each of the last four steps: it is shot by Bully, Hunter attacks Prey,
/// Victim is shot by Stalker, and Patient is short of armor.
fn every_reason(profile) {
    let ship = ship(#{ class: "tender", profile: profile });
    attacker("Bully", ship, #{});
    attacking_mate("Hunter", "Prey", #{});
    attacker("Stalker", mate("Victim", #{}), #{});
    mate("Patient", #{ armor: 10 });
    ship
}

/// Gives an Order whose target is named by kind and name.
fn order(ship, order, kind, name) {
    command("give_order", #{ ship: ship, order: order, target: get(kind, name) });
}

fn level(ship, level) {
    command("set_level", #{ ship: ship, level: level });
}
