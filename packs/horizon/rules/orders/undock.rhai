// Leaves the station.
if !ship.docked { return false; }
ai::undock(ship);
true
