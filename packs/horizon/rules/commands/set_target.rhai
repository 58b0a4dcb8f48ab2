// Aims the ship's weapons, without switching them on.
checks::in_sight(ship, target);
checks::may_attack(ship, target);
ship.target = target;
