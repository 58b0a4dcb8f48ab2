// Whether ships and fleets are fit for a mission, by the rows of `mission_statuses`.

fn applies(status, ship) {
    status.fuel_at_most != () && fuel_at_most(ship, status.fuel_at_most)
        || status.ordnance_at_most != () && down_to(ship.ordnance, ship.class.ordnance_capacity, status.ordnance_at_most)
        || status.damage_at_least != () && ship.damage >= status.damage_at_least
}

/// A harvester at work is never short of fuel, since it is making its own.
fn fuel_at_most(ship, percent) {
    down_to(ship.fuel, tankers::own_tank(ship), percent) && !tankers::harvesting(ship)
}

fn down_to(amount, capacity, percent) {
    capacity > 0 && amount * 100 <= capacity * percent
}

fn any_ship(fleet, status) {
    fleet.ships.some(|ship| applies(status, ship))
}

fn of_ship(ship) {
    worst(all("mission_statuses").filter(|status| applies(status, ship)))
}

fn of_fleet(fleet) {
    worst(all("mission_statuses").filter(|status| any_ship(fleet, status)))
}

fn worst(statuses) {
    statuses.max_by(|status| status.severity) ?? all("mission_statuses").min_by(|status| status.severity)
}

/// Whether an NPR fleet must leave its own standing and conditional orders alone.
fn grounded(fleet) {
    fleet.npr_navy && all("mission_statuses").some(|status| status.grounded && any_ship(fleet, status))
}
