// By chance a comet kills some of the planet's people, and leaves minerals.
if !maths::chance(params.percent) { return false; }
log(planet, "comet", `A comet has struck ${planet}`);
planets::kill(planet, maths::whole_share(planet.colonists, params.deaths));
for mineral in cargo::minerals() { planet[mineral.key] += params.kt; }
true
