// An escape needs an attack to start it, and then goes on until the ship docks.
ship.escaping || ship.under_attack && ship.crippled
