// Mends a share of each ship's armor.
for ship in fleet.ships { ship.damage = max(0.0, ship.damage - ship.design.armor * params.percent / 100); }
true
