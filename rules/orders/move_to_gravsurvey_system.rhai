// Goes to the nearest other system that has survey locations left.
let locations = survey::locations(fleet.race);
let system = all("system").filter(|system| !locations.within(system).is_empty).nearest_elsewhere(fleet);
if system == () { return orders::no_destination(fleet, rule); }
orders::head_for(fleet, system)
