// Kills a share of the planet's people for each bomber.
let planet = fleet.planet;
log(fleet, "bombed", `${fleet} has bombed ${planet}`);
planets::kill(planet, max(params.fewest, maths::whole_share(planet.colonists, fleet.ships.sum(|ship| ship.design.bombs))));
true
