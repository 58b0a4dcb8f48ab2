// A civilian in a restricted system is sent out by the nearest open jump point, before its own rules run.
let race = fleet.race;
if !fleet.civilian || !systems::restricted(race, fleet.system) { return; }
let way_out = fleet.usable_jump_points
    .filter(|point| !(race in point.restricted_by) && !systems::restricted(race, point.link.system))
    .nearest(fleet);
if way_out == () { return; }
orders::send(fleet, "standard_transit", way_out);
fleet.diverted = false;
fleet.cycle_moves = false;
