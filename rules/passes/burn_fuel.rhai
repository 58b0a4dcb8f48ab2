// Each ship pays for the distance that the fleet has come.
fleet.ships.update("fuel", |ship| max(0.0, ship.fuel - distance * ship.fuel_per_km));
fleet.out_of_fuel = false;
