// Mends a share of each ship's armor.
for ship in fleet.ships { ship.damage = max(0.0, ship.damage - maths::share(ship.design.armor, params.percent)); }
true
