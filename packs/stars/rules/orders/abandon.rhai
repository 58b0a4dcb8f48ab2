// Leaves the planet free for anyone to colonize.
planets::abandon(planet);
true
