// Ends the task here, which frees the fleet for its next waypoint.
waypoints::come_back(fleet);
finish(fleet.task);
true
