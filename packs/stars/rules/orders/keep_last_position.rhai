// Makes the waypoint a plain point, where its target was last seen.
let waypoint = fleet.course;
waypoint.lost = false;
log(fleet, "target_lost", `${fleet} has lost its target, and heads for its last known position`);
true
