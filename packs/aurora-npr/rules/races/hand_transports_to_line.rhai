// Moves each freighter and colony ship of the race's own fleets to a fleet of its shipping line.
for fleet in race.fleets.filter(|fleet| !fleet.civilian && fleet.ships.some(|ship| lines::function_of(ship.class) != "none")) {
    for ship in fleet.ships.filter(|ship| lines::function_of(ship.class) != "none") {
        fleets::transfer([ship], lines::fleet_for(race, ship.class, label(ship), fleet));
        race.log("ship_transferred", `${ship} now sails for ${ship.fleet.shipping_line}`);
    }
}
