// Puts the fleet's own waypoint here.
waypoints::mark(fleet);
done()
