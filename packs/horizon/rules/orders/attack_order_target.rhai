// Orbits and attacks the ship that the Order names.
combat::attack(ship, ship.order_target)
