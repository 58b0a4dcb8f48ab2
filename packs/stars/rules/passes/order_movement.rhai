// Gives each fleet a turn after that of the fleet it follows, and marks those that chase each other in a ring.
let turn = 0;
for group in all("fleet").chain_order(|fleet| waypoints::quarry(fleet)) {
    turn += 1;
    for member in group {
        let fleet = get("fleet", member.id);
        fleet.turn = turn;
        fleet.in_ring = group.len > 1;
    }
}
