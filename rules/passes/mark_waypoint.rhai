// A rule with the waypoint flag marks where the fleet was, whether or not its order found a target.
if rule.waypoint { waypoints::mark(fleet); }
