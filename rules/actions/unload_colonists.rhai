// Lands the colonists of the colony's species. Those for whom the surface has no room go to its habitats.
let colony = order.target;
let carriers = fleet.ships.filter(|ship| ship.colonists > 0 && ship.species == colony.species);
let amount = carriers.sum(|ship| ship.colonists);
if amount == 0 && fleet.colonists > 0 { return failed(`${fleet} carries colonists of another species than ${colony}`); }
if !order.woken { return wait(stores::seconds(fleet, "colonists", amount)); }

let overflow = amount - max(0.0, colonists::surface_room(colony));
let housed = max(0.0, min(overflow, colony.habitat_capacity - colony.habitat_colonists));
colony.habitat_colonists += housed;
colony.colonists += amount - housed;
for ship in carriers {
    ship.colonists = 0;
    ship.species = ();
}
done()
