// Calls off the landing, with the troops still aboard.
waypoints::end_landing(fleet);
log(fleet, "blocked", `The starbase at ${fleet.planet} stops the troops of ${fleet}`);
true
