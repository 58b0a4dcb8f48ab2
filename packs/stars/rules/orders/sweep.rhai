// Clears mines from every enemy field that the fleet lies in.
let sweeps = fleet.ships.sum(|ship| ship.design.sweeps).to_int();
for field in flight::minefields(fleet, 0.0) {
    log(fleet, "swept", `${fleet} has swept mines from ${field}`);
    if field.mines > sweeps { field.mines -= sweeps; } else { waypoints::vanish(field); }
}
true
