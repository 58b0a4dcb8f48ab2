// Any ship with tanks has them full.
fleet.ships.some(|ship| ship.class.fuel_capacity > 0 && ship.fuel == ship.class.fuel_capacity)
