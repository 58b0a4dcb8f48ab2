// Another ship has lately shot at this one.
ship.under_attack
