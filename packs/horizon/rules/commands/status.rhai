// A table of a fleet's ships in fleet order, with each pool as a percentage.
let pools = ["hull", "armor", "shield", "r"];
let rows = [["ship", "level", "profile"] + pools + ["order", "target", "at"]];
for ship in fleet.ships.sorted_by(|ship| ship.rank) {
    let row = [`${ship}`, ship.level, `${ship.profile}`];
    for pool in pools { row.push(pools::percent(ship, pool).round().to_int()); }
    rows.push(row + [`${ship.order}`, `${ship.target ?? ship.supplying}`, `${ship.docked_at ?? ship.system}`]);
}
rows
