// Orbits and attacks the target of the first fleet mate that is attacking.
combat::attack(ship, fleets::foremost(fleets::attacking_mates(ship))?.target)
