// Draws how far the fleet gets in each minefield ahead. The first hit stops it for the year, and damages every ship.
let risk = (fleet.course.warp - settings::safe_warp) * params.percent / 100;
if risk <= 0.0 { return false; }
let length = flight::within_fuel(fleet, flight::stride(fleet), flight::fuel_per_light_year(fleet));
let hit = length;
for field in flight::minefields_ahead(fleet, length) {
    let at = flight::crossing(fleet, field, length, -1) + random() / risk;
    if at < flight::crossing(fleet, field, length, 1) { hit = min(hit, at); }
}
if hit == length { return false; }

flight::fly(fleet, hit);
fleet.halted = true;
log(fleet, "mine_hit", `${fleet} has struck a mine`);
for ship in fleet.ships { ship.damage += params.damage; }
combat::lose_wrecks(fleet);
true
