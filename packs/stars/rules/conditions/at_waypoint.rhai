// Now that everything has moved, the fleet is at its next waypoint's target, or with none at the waypoint.
let waypoint = fleet.course;
if waypoint == () { return false; }
if waypoint.target != () { distance(fleet, waypoint.target) == 0.0 } else { flight::distance_left(fleet) == 0.0 }
