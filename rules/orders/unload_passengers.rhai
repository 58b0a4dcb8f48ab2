// Unloads at the nearest inhabited colony with room, in another system than this.
if fleet.colonists == 0 { return false; }
let inhabited = colonists::homes(fleet).filter(|colony| colony.people > 0);
let colony = colonists::with_room(inhabited, fleet).nearest_elsewhere(fleet);
if colony == () { return orders::no_destination(fleet, rule); }
orders::send(fleet, "unload_colonists", colony)
