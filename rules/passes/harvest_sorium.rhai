// Harvesters that lie idle at a surveyed gas giant turn its sorium into fuel.
let stationed = all("fleet").filter(|fleet| {
    fleet.queue.is_empty && (fleet.orbits?.gas_giant ?? false) && fleet.race in fleet.orbits.surveyed_by
});
for fleet in stationed {
    let giant = fleet.orbits;
    for ship in fleet.ships.filter(|ship| ship.class.harvest_rate > 0) {
        let harvest = ship.class.harvest_rate * giant.sorium_accessibility * increment() / settings::hour;
        let litres = min(min(harvest, ship.fuel_space), giant.sorium * params.litres_per_ton);
        ship.fuel += litres;
        giant.sorium = max(0.0, giant.sorium - litres / params.litres_per_ton);
    }
}
