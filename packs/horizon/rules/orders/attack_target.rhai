// Orbits and attacks the target that the ship already has.
combat::attack(ship, ship.target)
