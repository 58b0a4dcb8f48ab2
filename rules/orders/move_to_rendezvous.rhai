// Goes to the nearest rendezvous waypoint.
let waypoint = waypoints::unowned(fleet.race, "rendezvous").nearest_anywhere(fleet);
if waypoint == () { return orders::no_destination(fleet, rule); }
orders::send(fleet, "move_to_location", waypoint)
