// Brings each mineral to the surface, in proportion to the mines and the concentration.
let mined = maths::whole_share(planet.mines * params.kt_per_mine, planet.concentration);
for mineral in cargo::minerals() { planet[mineral.key] += mined; }
mined > 0
