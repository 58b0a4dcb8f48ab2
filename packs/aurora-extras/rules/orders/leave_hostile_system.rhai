// Leaves a system with hostiles by the nearest jump point that leads to one without.
let race = fleet.race;
if !threats::seen_in(fleet.system, race) { return false; }
let way_out = fleet.usable_jump_points.filter(|point| !threats::seen_in(point.link.system, race)).nearest(fleet);
orders::send_or_report(fleet, rule, "standard_transit", way_out)
