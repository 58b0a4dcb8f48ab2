// Builds as many factories or mines as the planet can pay for and has people to work.
let workable = (planet.colonists / params.colonists_each).to_int() - planet[params.installation];
let number = min(workable, (planet.resources / params.resources).to_int());
if params.germanium > 0 { number = min(number, (planet.germanium / params.germanium).to_int()); }
if number <= 0 { return false; }
planet[params.installation] += number;
planet.resources -= number * params.resources;
planet.germanium -= number * params.germanium;
true
