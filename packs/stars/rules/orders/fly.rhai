// Makes one move towards the waypoint. What is left of it on arrival is lost.
flight::fly(fleet, flight::stride(fleet));
true
