// Picks up the nearest lifepod in the system that no other fleet of the race is bound for.
let race = fleet.race;
let lifepod = fleet.system.lifepods.filter(|lifepod| !orders::claimed(lifepod, "rescue_survivors", race)).nearest(fleet);
lifepod != () && orders::send(fleet, "rescue_survivors", lifepod)
