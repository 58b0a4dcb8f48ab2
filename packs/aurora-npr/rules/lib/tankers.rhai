// Fuel as cargo: who has it to spare, and who needs it.

/// The part of a ship's tanks that feeds its own engines. In a tanker or a harvester the rest is cargo.
fn own_tank(ship) {
    let class = ship.class;
    if !class.tanker && class.harvest_rate == 0 { return class.fuel_capacity; }
    max(class.minimum_fuel, class.fuel_capacity * settings::tanker_reserve_percent / 100)
}

fn cargo_of(ship) {
    max(0.0, ship.fuel - own_tank(ship))
}

fn cargo(fleet) {
    fleet.ships.sum(|ship| cargo_of(ship))
}

fn has_tanker(fleet) {
    fleet.ships.some(|ship| ship.class.tanker)
}

/// Whether a tanker fleet can set out: no other fleet is coming to refuel from it.
fn free(fleet) {
    has_tanker(fleet) && !orders::claimed(fleet, "refuel_from_stationary_tankers", fleet.race)
}

fn harvesting(ship) {
    if ship.class.harvest_rate == 0 || !ship.fleet.queue.is_empty { return false; }
    let giant = ship.fleet.orbits;
    giant != () && giant.gas_giant && giant.sorium * giant.sorium_accessibility > 0 && ship.fleet.race in giant.surveyed_by
}

/// The race's idle harvester fleets that have a load ready.
fn harvesters(race) {
    race.fleets
        .filter(|fleet| fleet.ships.some(|ship| ship.class.harvest_rate > 0))
        .filter(|fleet| fleet.queue.is_empty && cargo(fleet) >= settings::smallest_fuel_load)
}

fn surplus(colony) {
    max(0.0, colony.fuel - settings::colony_fuel_surplus)
}

/// Whether a colony can take fuel and is short of it, counting what is on its way.
fn in_need(colony) {
    let inbound = colony.inbound.filter(|order| order.action == "unload_fuel").sum(|order| cargo(order.owner));
    colonies::handles_fuel(colony) && colony.fuel + inbound < settings::colony_fuel_need
}
