// One of the fleet's ships needs repair.
fleet.ships.some(|ship| ship.damage > 0)
