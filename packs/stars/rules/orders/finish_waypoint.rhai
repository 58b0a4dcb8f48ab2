// Ends the task here, which frees the fleet for its next waypoint.
waypoints::finish(fleet);
true
