// Turns every ship's active sensors on or off. It queues nothing, so it keeps nothing.
for ship in fleet.ships { ship.sensors_on = params.on; }
false
