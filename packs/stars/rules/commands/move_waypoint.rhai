// Drags a waypoint to a point, or to an object near it unless snapping is off. Its task and warp stay.
let target = if snap { player::object_at(fleet, x, y) } else { () };
player::place(player::waypoint(fleet, number), target, x, y);
