// Removes the starbase, which leaves the planet open to bombs and troops this same year.
log(planet, "losses", `The ${planet.starbase.description} at ${planet} has been destroyed`);
planets::set_starbase(planet, ());
true
