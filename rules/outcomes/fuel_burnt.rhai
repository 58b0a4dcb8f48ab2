// Litres a km. NPRs and civilians go on with empty tanks, which burn nothing.
fleet.ships.filter(|ship| ship.fuel > 0 || orders::watched(fleet)).sum(|ship| ship.fuel_per_km)
