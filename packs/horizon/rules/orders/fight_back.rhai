// Orbits and attacks one of the ship's attackers.
combat::attack(ship, combat::choose(ship, ship.attackers))
