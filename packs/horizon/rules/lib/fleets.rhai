// Fleet mates.

/// Whether two ships are in the same system, and neither is docked.
fn in_space_with(ship, other) {
    other.system == ship.system && !other.docked && !ship.docked
}

/// Those of some ships of its fleet that a ship could help.
fn mates(ship, among) {
    among.filter(|other| other != ship && in_space_with(ship, other))
}

fn attacking_mates(ship) {
    mates(ship, ship.fleet.ships.filter(|other| other.attacking))
}

fn attacked_mates(ship) {
    mates(ship, ship.fleet.ships.filter(|other| other.under_attack))
}

/// The first of some ships in fleet order.
fn foremost(ships) {
    ships.min_by(|ship| ship.rank)
}
