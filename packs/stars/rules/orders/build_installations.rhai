// Builds as many factories or mines as the planet can pay for and has people to work.
let number = min(planet.colonists / params.colonists_each - planet[params.installation], planet.resources / params.resources);
if params.germanium > 0 { number = min(number, planet.germanium / params.germanium); }
if number <= 0 { return false; }
planet[params.installation] += number;
planet.resources -= number * params.resources;
planet.germanium -= number * params.germanium;
true
