// Rearms at the nearest colony that has ordnance and can load it, if any ship is short of its loadout.
if !fleet.ships.some(|ship| ship.ordnance_wanted > 0) { return false; }
let colony = fleet.race.populations
    .filter(|colony| colony.ordnance > 0 && (colony.spaceport || colony.cargo_shuttles))
    .nearest_anywhere(fleet);
orders::send_or_report(fleet, rule, "rearm", colony)
