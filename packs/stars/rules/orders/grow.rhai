// Grows the population by the race's rate and the planet's habitability. Crowding slows that to nothing at capacity.
let capacity = settings::planet_capacity * planet.habitability / 100;
if planet.colonists >= capacity { return false; }
let ease = min(1.0, (100 - planet.colonists * 100 / capacity) / (100 - params.crowded_at));
planet.colonists += maths::whole_share(planet.colonists * ease, planet.race.growth_rate * planet.habitability / 100);
true
