// Makes the planet a little more habitable, up to a limit.
if planet.habitability >= params.limit { return false; }
planet.habitability = min(planet.habitability + params.points, params.limit);
true
