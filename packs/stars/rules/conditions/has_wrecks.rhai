// One of the fleet's ships has no armor left.
fleet.ships.some(|ship| ship.wrecked)
