// Choosing targets, and starting and ending attacks.

fn armed(ship) {
    !components::aimed_at(ship, "target").is_empty
}

fn can_target(ship, other) {
    other.fleet != ship.fleet && fleets::in_space_with(ship, other)
}

/// Of several attackers: the present target, or else the nearest, or else the lowest id.
fn choose(ship, attackers) {
    if ship.target != () && ship.target in attackers { ship.target } else { attackers.nearest(ship) }
}

/// Orbit + Full Attack. Gives `false` if the ship cannot attack this enemy.
fn attack(ship, enemy) {
    if enemy == () || !armed(ship) || !can_target(ship, enemy) { return false; }
    if ship.target != enemy { ship.log("attack", `${ship} attacks ${enemy}`); }
    ship.target = enemy;
    supply::pause(ship);
    for fitting in components::aimed_at(ship, "target") { components::start(ship, fitting.component); }
    helm::orbit(ship, enemy, "target")
}

/// Stops shooting. Only level 1 keeps the target in mind.
fn cease_fire(ship) {
    components::stop_aimed_at(ship, "target");
    if ship.level != 1 { ship.target = (); }
}

/// Damage goes through the shield, then the armor, then the hull.
fn shoot(ship, enemy, damage) {
    pools::drain(enemy, "hull", pools::drain(enemy, "armor", pools::drain(enemy, "shield", damage)));
    ship.victim = enemy;
    ship.last_shot = now();
}

fn lose_target(ship) {
    components::stop_aimed_at(ship, "target");
    ship.target = ();
}

/// Ends every attack and supply by or on a ship that docks, jumps or is destroyed.
fn break_contact(ship) {
    for other in ship.targeted_by { lose_target(other); }
    for other in ship.supplied_by { supply::pause(other); }
    for other in ship.attackers { other.victim = (); }
    lose_target(ship);
    supply::pause(ship);
    ship.victim = ();
}
