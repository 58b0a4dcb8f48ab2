// Stabilises the nearest explored jump point that no other fleet of the race is bound for.
if !fleet.ships.some(|ship| ship.class.stabilisation_days > 0) { return false; }
let race = fleet.race;
let point = all("jump_point")
    .filter(|point| !point.stabilised && race in point.explored_by)
    .filter(|point| !orders::claimed(point, "stabilise_jump_point", race))
    .nearest_anywhere(fleet);
orders::send_or_report(fleet, rule, "stabilise_jump_point", point)
