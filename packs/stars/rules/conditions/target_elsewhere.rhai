// The next waypoint's target is not where the waypoint last had it.
let waypoint = fleet.course;
waypoint.target != () && geometry::gap(waypoint.target, waypoint.x, waypoint.y) > 0.0
