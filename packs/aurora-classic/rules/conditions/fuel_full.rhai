// Defect 10: a ship with no tanks always has them full.
fleet.ships.some(|ship| ship.fuel == ship.class.fuel_capacity)
