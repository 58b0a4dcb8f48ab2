// Goes from level 0 to 1, to 2, and back to 0. Gives the new level.
ai::set_level(ship, if ship.level == 2 { 0 } else { ship.level + 1 });
ship.level
