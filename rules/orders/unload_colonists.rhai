// Unloads at the nearest destination with room, preferring one that no other fleet is bound for.
if fleet.colonists == 0 { return false; }
let destinations = colonists::homes(fleet).filter(|colony| colony.colonist_status == "destination");
let unclaimed = destinations.filter(|colony| !orders::claimed(colony, "unload_colonists", colony.race));
let colony = colonists::with_room(unclaimed, fleet).nearest_anywhere(fleet)
    ?? colonists::with_room(destinations, fleet).nearest_anywhere(fleet);
if colony == () { return orders::no_destination(fleet, rule); }
orders::send(fleet, "unload_colonists", colony)
