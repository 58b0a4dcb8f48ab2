// Rewinds the ships' maintenance clocks while their crews go ashore.
if !order.woken {
    let longest = fleet.ships.max(|ship| now() - ship.last_overhaul) ?? 0.0;
    let seconds = max(params.shortest, longest / params.rewind_rate);
    for ship in fleet.ships { ship.overhaul_ends = now() + seconds; }
    return wait(seconds);
}
for ship in fleet.ships {
    ship.overhaul_ends = 0;
    ship.last_overhaul = now();
    ship.last_shore_leave = now();
}
done()
