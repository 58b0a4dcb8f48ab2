// The enemy planet below has a starbase. Fleets in orbit do not count.
planets::is_enemy(fleet) && fleet.planet.starbase != ()
