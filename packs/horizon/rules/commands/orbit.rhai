// Keeps within a range of another ship.
checks::in_sight(ship, target);
helm::steer(ship, "orbit", target, range);
