// How NPR fleets find fuel, and how far they go without it.

/// An NPR fleet is stopped by an empty tank as a player's is, unless it is on its way to refuel.
fn endurance(fleet) {
    if !fleet.npr_navy { return previous::endurance(fleet); }
    if bound_for_fuel(fleet) { return (); }
    fleet.ships.filter(|ship| ship.fuel_per_km > 0).min(|ship| ship.fuel / ship.fuel_per_km)
}

/// The target of the fleet's next order beyond its route, if that order is to refuel.
fn next_source(fleet) {
    let errand = fleet.queue.find(|order| !(order.action?.en_route ?? false));
    if errand?.action?.refuels ?? false { errand.target }
}

/// Whether the fleet is heading for a source that still has fuel for it.
fn bound_for_fuel(fleet) {
    let source = next_source(fleet);
    if !exists(source) { return false; }
    if source.kind == "population" { return colonies::refuels(source); }
    source.kind == "fleet" && source.queue.is_empty && source.ships.some(|ship| ship.spare_fuel > 0)
}

/// Sends the fleet to the nearest of some colonies and supplying fleets, and says whether there was one.
fn fetch(fleet, depots, depot_action, suppliers) {
    let depot = depots.nearest_anywhere(fleet);
    let supplier = suppliers.nearest_anywhere(fleet);
    let source = if depot != () && supplier != () { [depot, supplier].nearest_anywhere(fleet) } else { depot ?? supplier };
    source != () && orders::send(fleet, if source == depot { depot_action } else { "refuel_from_stationary_tankers" }, source)
}
