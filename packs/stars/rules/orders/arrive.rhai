// Makes the waypoint the fleet's waypoint zero. Its task waits until after the battles.
let waypoint = fleet.course;
waypoint.reached = true;
if waypoint.target != () && waypoint.target.kind in ["fleet", "packet", "trader"] {
    log(fleet, "intercepted", `${fleet} has caught up with ${waypoint.target}`);
}
true
