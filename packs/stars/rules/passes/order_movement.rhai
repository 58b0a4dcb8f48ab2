// Gives each fleet a turn after that of the fleet it follows. Fleets that chase each other in a ring share one.
let turn = 0;
for group in all("fleet").chain_order(|fleet| waypoints::quarry(fleet)) {
    turn += 1;
    group.update("turn", |fleet| turn);
}
all("fleet").update("in_ring", |fleet| waypoints::quarry(fleet)?.turn == fleet.turn);
all("fleet").update("ring_moves", |fleet| if fleet.in_ring { settings::ring_steps } else { 0 });
