// Fills the fleet's berths from a colony, or loads the order's `quantity`.
let colony = order.target;
if fleet.colonists > 0 && fleet.species != colony.species { return failed(`${fleet} carries colonists of another species`); }
let amount = stores::loadable(fleet, "colonists", order);
if !order.woken { return wait(stores::seconds(fleet, "colonists", amount)); }
colony.colonists -= stores::fill(fleet, "colonists", amount);
for ship in fleet.ships.filter(|ship| ship.colonists > 0) { ship.species = colony.species; }
done()
