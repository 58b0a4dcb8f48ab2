// Gives the race's research whatever the planet has not spent.
let race = planet.race;
race.research += planet.resources;
planet.resources = 0;
true
