// Reports that a starbase stops the bombs.
log(fleet, "blocked", `The starbase at ${fleet.planet} stops the bombs of ${fleet}`);
true
