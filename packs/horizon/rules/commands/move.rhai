// Flies to a place in the system, and stops there.
checks::in_sight(ship, target);
helm::steer(ship, "move", target, 0.0);
