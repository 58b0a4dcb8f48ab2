// Turns every ship's shields on or off. It queues nothing, so it keeps nothing.
for ship in fleet.ships { ship.shields_on = params.on; }
false
