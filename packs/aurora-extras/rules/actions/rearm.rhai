// Loads each ship up to its loadout, one after another, as far as the colony's ordnance goes.
let colony = order.target;
if !order.woken {
    return wait(stores::seconds(fleet, "ordnance", min(colony.ordnance, fleet.ships.sum(|ship| ship.ordnance_wanted))));
}
for ship in fleet.ships {
    let amount = min(colony.ordnance, ship.ordnance_wanted);
    ship.ordnance += amount;
    colony.ordnance -= amount;
}
done()
