// Sets the speed at which the fleet flies to a waypoint.
let waypoint = player::waypoint(fleet, number);
waypoint.warp = warp;
