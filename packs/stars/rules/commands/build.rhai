// Adds ships or a starbase to the end of a planet's production queue.
if planet.race == () { refuse(`Nobody owns ${planet}`); }
if design.needs != () && planet.race[design.needs.key] < design.level {
    refuse(`A ${design.description} needs ${design.needs.description} ${design.level}`);
}
create("project", #{ planet: planet, design: design, quantity: quantity });
