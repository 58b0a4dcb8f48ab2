// The player lets go of any other ship, and flies this one.
if ship.fleet.player != player { refuse(`${ship} does not belong to ${player}`); }
if player.controls != ship { ai::release(player); }
player.controls = ship;
