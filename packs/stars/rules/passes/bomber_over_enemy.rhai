// The fleet has bombs, and orbits an enemy planet.
fleet.ships.some(|ship| ship.design.bombs > 0) && planets::is_enemy(fleet)
