// What travel costs. Fuel burns in proportion to distance, whatever the speed.

fn per_km(ship) {
    if ship.under_way && ship.class.max_speed > 0 {
        ship.class.fuel_per_hour / (ship.class.max_speed * settings::hour)
    } else {
        0.0
    }
}

/// How far the fleet can go before a tank is empty, or `()` if it burns no fuel.
fn km_left(fleet) {
    fleet.ships.filter(|ship| ship.fuel_per_km > 0).min(|ship| ship.fuel / ship.fuel_per_km)
}

/// The same, or `()` if an empty tank does not stop it. NPRs and civilians go on empty.
fn endurance(fleet) {
    if orders::watched(fleet) { km_left(fleet) }
}

/// What a ship can give away and still travel so far.
fn spare_after(ship, km) {
    max(0.0, min(ship.spare_fuel, ship.fuel - km * ship.fuel_per_km))
}

/// The other fleets of the race that stand idle with a tanker that has fuel to spare.
fn tankers(fleet) {
    fleet.race.fleets
        .filter(|other| other.ships.some(|ship| ship.class.tanker))
        .filter(|other| other.queue.is_empty && other.ships.some(|ship| ship.class.tanker && ship.spare_fuel > 0))
        .filter(|other| other != fleet && !would_take_back(other, fleet))
}

/// A tanker that itself draws on tankers serves only smaller ones, or two would pass the same fuel to and fro.
fn would_take_back(supplier, fleet) {
    let draws = !supplier.ignore_standing && supplier.standing.some(|rule| rule.order?.from_tankers ?? false)
        || !supplier.ignore_conditional && supplier.conditional.some(|rule| rule.order?.from_tankers ?? false);
    draws && tanker_capacity(supplier) <= tanker_capacity(fleet)
}

fn tanker_capacity(fleet) {
    fleet.ships.filter(|ship| ship.class.tanker).sum(|ship| ship.class.fuel_capacity)
}
