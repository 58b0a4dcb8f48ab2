// Moves the ship to a new fleet of its race's shipping line.
fleets::transfer([ship], lines::fleet_for(ship.fleet.race, ship.class, label(ship), ship.fleet));
ship.log("ship_transferred", `${ship} now sails for ${ship.fleet.shipping_line}`);
