// An overhaul holds the fleet until it ends, even if its order was cancelled.
let ends = fleet.ships.max(|ship| ship.overhaul_ends) ?? 0.0;
if ends > now() { wait(ends - now()) }
