// Moves the packet a year towards its planet, and the waypoints aimed at it too.
flight::drift(packet, packet.destination.x, packet.destination.y);
true
