// Orders that a rule has given are carried out once. A cycle that the rule has parked starts again with its first order.
if fleet.cycle_moves && !fleet.parked.is_empty {
    let first = fleet.parked.first();
    first.restarts_cycle = true;
}
fleet.cycle_moves = false;
