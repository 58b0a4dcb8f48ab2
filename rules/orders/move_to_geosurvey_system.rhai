// Goes to the nearest other system that has bodies left to survey.
let race = fleet.race;
let system = all("system")
    .filter(|system| system.bodies.some(|body| survey::wanted(body, race)))
    .filter(|system| !(systems::notes(race, system)?.geo_default_done ?? false))
    .nearest_elsewhere(fleet);
if system == () { return orders::no_destination(fleet, rule); }
orders::head_for(fleet, system)
