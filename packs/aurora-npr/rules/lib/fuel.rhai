// How NPR fleets find fuel, and how far they go without it.

/// An NPR fleet is stopped by an empty tank as a player's is, unless it is on its way to refuel.
fn endurance(fleet) {
    if !fleet.npr_navy { return previous::endurance(fleet); }
    if !bound_for_fuel(fleet) { fuel::km_left(fleet) }
}

/// The fleet's next order beyond its route, if that order is to refuel.
fn errand(fleet) {
    let next = fleet.queue.find(|order| !(order.action?.en_route ?? false));
    if next?.action?.refuels ?? false { next }
}

/// Whether the fleet is heading for a source that still has fuel for it.
fn bound_for_fuel(fleet) {
    let source = errand(fleet)?.target;
    if !exists(source) { return false; }
    if source.kind == "population" { return colonies::refuels(source); }
    source.kind == "fleet" && source.queue.is_empty && source.ships.some(|ship| ship.spare_fuel > 0)
}

/// Sends the fleet to the nearest of some colonies and supplying fleets, and says whether there was one.
/// A colony wins a tie.
fn fetch(fleet, depots, depot_action, suppliers) {
    let others = suppliers.filter(|other| other != fleet);
    let depot = depots.nearest(fleet);
    let supplier = others.nearest(fleet);
    if depot == () && supplier == () {
        depot = depots.nearest_elsewhere(fleet);
        supplier = others.nearest_elsewhere(fleet);
    }
    if supplier != () && (depot == () || shorter(fleet.route(supplier), fleet.route(depot))) {
        return orders::send(fleet, "refuel_from_stationary_tankers", supplier);
    }
    depot != () && orders::send(fleet, depot_action, depot)
}

fn shorter(way, other) {
    way.transits < other.transits || way.transits == other.transits && way.distance < other.distance
}
