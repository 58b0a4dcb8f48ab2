// What a colony can do for a fleet.

fn handles_fuel(colony) {
    colony.spaceport || colony.refuelling_station
}

fn refuels(colony) {
    colony.fuel > 0 && handles_fuel(colony) && colony.auto_refuel
}

fn resupplies(colony) {
    colony.msp > 0 && (colony.spaceport || colony.cargo_shuttles || colony.maintenance_capacity > 0)
}

/// The colonies that have fuel, and room to maintain the fleet's military ships.
fn that_overhaul(fleet) {
    let tons = fleet.ships.filter(|ship| ship.class.military).sum(|ship| ship.class.tons);
    fleet.race.populations.filter(|colony| colony.fuel > 0 && colony.maintenance_capacity >= tons)
}

/// The people of the race in a system.
fn people_in(system, race) {
    system.populations.filter(|colony| colony.race == race).sum(|colony| colony.people)
}
