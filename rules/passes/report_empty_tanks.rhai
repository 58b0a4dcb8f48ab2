// A fleet that an empty tank has stopped says so once.
if !fleet.out_of_fuel && fleet.endurance != () && fleet.ships.some(|ship| ship.fuel_per_km > 0 && ship.fuel < params.empty_below) {
    fleet.out_of_fuel = true;
    fleet.log("out_of_fuel", `${fleet} has run out of fuel`);
}
