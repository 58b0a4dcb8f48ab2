// Puts a fleet's own waypoint where the fleet is.
waypoints::mark(fleet)
