// Unloads at the nearest inhabited colony with room, in another system than this.
if fleet.colonists == 0 { return false; }
let colony = colonists::homes(fleet).filter(|colony| colony.people > 0).nearest_elsewhere(fleet);
if colony == () { return orders::no_destination(fleet, rule); }
orders::send(fleet, "unload_colonists", colony)
