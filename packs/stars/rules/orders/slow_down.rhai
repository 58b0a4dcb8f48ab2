// Stops the fleet for this year, and sets it to the warp that needs no fuel.
let waypoint = fleet.course;
waypoint.warp = settings::free_warp;
fleet.halted = true;
log(fleet, "out_of_fuel", `${fleet} has run out of fuel, and slows to warp ${waypoint.warp}`);
true
