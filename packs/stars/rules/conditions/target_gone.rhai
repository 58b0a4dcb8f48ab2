// The next waypoint was aimed at something that no longer exists.
fleet.course.lost
