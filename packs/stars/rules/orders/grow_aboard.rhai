// Adds to the colonists aboard, as far as the hold has room.
let born = maths::whole_share(fleet.colonists, fleet.race.growth_rate * params.percent / 100);
fleet.colonists += min(born, cargo::room(fleet, get("cargo", "colonists")));
true
