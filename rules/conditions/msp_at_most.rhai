// Any ship that stores maintenance supplies is down to `percent` of them.
fleet.ships.some(|ship| ship.class.msp_capacity > 0 && ship.msp * 100 <= ship.class.msp_capacity * params.percent)
