// Defect 10: a ship with no tanks is always low on fuel.
fleet.ships.some(|ship| ship.fuel * 100 <= ship.class.fuel_capacity * params.percent)
