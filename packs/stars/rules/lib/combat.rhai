// Firepower and losses.

/// Whether a race has a starbase at a planet, which may be no planet.
fn has_starbase(race, planet) {
    planet != () && planet.race == race && planet.starbase != ()
}

/// Whether a race has a fleet or a starbase where a host fleet is.
fn is_present(race, host) {
    host.company.some(|fleet| fleet.race == race) || has_starbase(race, host.planet)
}

/// The damage that a race can deal there.
fn firepower(race, host) {
    let guns = host.company.sum(|fleet| if fleet.race == race { fleet.ships.sum(|ship| ship.design.firepower) } else { 0.0 });
    if has_starbase(race, host.planet) { guns += host.planet.starbase.firepower; }
    guns * (100 + race.weapons * settings::weapons_bonus) / 100
}

/// Fires on something of the victim's that has so much damage already. Gives its damage afterwards.
fn shoot(side, victim, design, damage) {
    let armor_left = design.armor - damage;
    if armor_left <= 0.0 { return damage; }
    let shots = min(side.firepower, armor_left);
    side.firepower -= shots;
    if shots < armor_left { return damage + shots; }
    if !(victim in side.victims) { side.victims.push(victim); }
    design.armor
}

/// Removes a fleet's wrecked ships with their share of its cargo and fuel, and the fleet if that is all of them.
fn lose_wrecks(fleet) {
    let wrecks = fleet.ships.count(|ship| ship.wrecked);
    if wrecks == 0 { return; }
    if wrecks == fleet.ships.len {
        log(fleet, "losses", `${fleet} has been destroyed`);
        waypoints::vanish(fleet);
        return;
    }
    log(fleet, "losses", `${fleet} has lost ${wrecks} of its ships`);
    let hold = fleet.hold;
    for ship in fleet.ships.filter(|ship| ship.wrecked) { delete(ship); }
    for cargo in all("cargo") {
        fleet[cargo.key] = fleet[cargo.key] / cargo.per_kt * fleet.hold / max(hold, 1) * cargo.per_kt;
    }
    fleet.fuel = min(fleet.fuel, fleet.tank);
}
