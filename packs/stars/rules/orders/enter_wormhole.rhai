// Brings the fleet out at the wormhole's other end, and counts its waypoint as reached.
let waypoint = fleet.course;
log(fleet, "wormhole", `${fleet} has gone through ${waypoint.target} to ${waypoint.target.exit}`);
put_at(fleet, waypoint.target.exit);
waypoint.reached = true;
true
