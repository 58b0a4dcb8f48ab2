// Any ship with tanks is down to `percent` of its fuel.
fleet.ships.some(|ship| ship.class.fuel_capacity > 0 && ship.fuel * 100 <= ship.class.fuel_capacity * params.percent)
