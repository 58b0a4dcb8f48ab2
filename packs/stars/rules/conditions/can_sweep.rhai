// The fleet has a ship that sweeps, and lies in an enemy minefield.
fleet.ships.some(|ship| ship.design.sweeps > 0) && !flight::minefields(fleet, 0.0).is_empty
