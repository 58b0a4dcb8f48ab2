// Removes the waypoints that fleets have used up.
for waypoint in all("waypoint").filter(|waypoint| waypoint.purpose == "marked") { delete(waypoint); }
