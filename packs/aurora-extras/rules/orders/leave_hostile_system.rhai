// Leaves a system with hostiles by the nearest jump point that leads to one without.
let race = fleet.race;
if !systems::has_hostiles(race, fleet.system) { return false; }
let way_out = fleet.usable_jump_points.filter(|point| !systems::has_hostiles(race, point.link.system)).nearest(fleet);
orders::send_or_report(fleet, rule, "standard_transit", way_out)
