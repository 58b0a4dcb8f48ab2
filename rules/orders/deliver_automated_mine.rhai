// Takes the automated mines aboard to the nearest uninhabited mining colony.
if !fleet.ships.some(|ship| ship.automated_mines > 0) { return false; }
let colony = fleet.race.populations
    .filter(|colony| colony.people == 0 && (colony.mining_colony || colony.automated_mines > 0))
    .nearest_anywhere(fleet);
if colony == () { return orders::no_destination(fleet, rule); }
orders::send(fleet, "unload_installation", colony)
