// The race's waypoints in the system where a fleet's queue ends, by number.
let own = fleet.race.waypoints.within(fleet.queue_end().system);
own.sorted_by(|waypoint| waypoint.number).map(|waypoint| waypoint.destination_name)
