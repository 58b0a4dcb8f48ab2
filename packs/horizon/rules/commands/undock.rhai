// Leaves the station, which turns the A.I. to level 2.
if !ship.docked { refuse(`${ship} is not docked`); }
ai::undock(ship);
