// The fleet orbits a planet of a race that it attacks.
planets::is_enemy(fleet)
