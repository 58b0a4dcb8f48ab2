// Sets how much ordnance a ship rearms to.
if ordnance > ship.magazine { refuse(`That is more than the magazines of ${ship} hold`); }
ship.loadout = ordnance;
