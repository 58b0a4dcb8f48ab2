// Defect 10: a ship that stores no maintenance supplies is always low on them.
fleet.ships.some(|ship| ship.msp * 100 <= ship.class.msp_capacity * params.percent)
