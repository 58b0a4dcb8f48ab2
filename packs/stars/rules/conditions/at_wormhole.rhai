// The fleet is at the wormhole that its waypoint is aimed at, and that leads somewhere.
let target = fleet.course.target;
target?.kind == "wormhole" && target.exit != () && distance(fleet, target) == 0.0
