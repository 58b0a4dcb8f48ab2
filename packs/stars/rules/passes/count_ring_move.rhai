// Uses up one part of the fleet's move round its ring.
fleet.ring_moves -= 1;
