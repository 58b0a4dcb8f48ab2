// Founds a colony with the fleet's colonists and cargo, and breaks up its ships for their minerals.
let planet = fleet.planet;
planets::hand_over(planet, fleet.race, fleet.colonists);
cargo::recover(planet, fleet, 100);
for ship in fleet.ships { cargo::recover(planet, ship.design, params.recovered); }
log(planet, "colonized", `${fleet} has colonized ${planet} for the ${fleet.race}`);
finish(fleet.task);
waypoints::vanish(fleet);
true
