// Moves the waypoint to where its target is at this moment.
waypoints::pin(fleet.course, fleet.course.target);
true
