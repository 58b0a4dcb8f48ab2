// Goes back to the fleet's own waypoint, if it has one.
let own = fleet.waypoints.filter(|waypoint| waypoint.purpose == "fleet" && waypoint.race == fleet.race);
if own.is_empty { return false; }
let waypoint = own.nearest_anywhere(fleet);
if waypoint == () { return orders::no_destination(fleet, rule); }
orders::send(fleet, "move_to_location", waypoint)
