// Breaks up a wreck.
let wreck = order.target;
if !order.woken {
    let rate = fleet.ships.sum(|ship| ship.class.salvage_rate);
    if rate == 0 { return failed(`${fleet} has no salvage module`); }
    return wait(wreck.tons / rate * settings::day);
}
fleet.salvaged += wreck.tons;
delete(wreck);
done()
