// Where a fleet can refuel, and how far that is.

/// The race's colonies that can refuel a fleet.
fn of(race) {
    race.populations.filter(|colony| colonies::refuels(colony))
}

/// The nearest depot from which a tanker can supply a colony, or `()`.
fn source_for(fleet, colony) {
    of(fleet.race).filter(|depot| depot != colony).nearest_anywhere(fleet)
}

/// How far a tanker must still be able to go when it has supplied a colony from where it is.
fn reserve_km(fleet, colony) {
    let source = source_for(fleet, colony);
    if source == () { 0.0 } else { fleet.route(source).distance * settings::delivery_reserve }
}

/// The km that the fleet may fly on its present order within an increment, and then to `home` or
/// a nearer depot. It is never less than the true distance, while the places stay where they are.
fn round_trip(fleet, home) {
    let way = fleet.route(home);
    let target = fleet.queue.first()?.target;
    if !exists(target) { return way.distance; }

    let reach = fleet.cruising_speed * increment();
    let out_and_back = reach + reach + way.distance;
    if target.system != fleet.system || target.kind == "fleet" && !target.queue.is_empty { return out_and_back; }

    // Going on to the target and home from there is the other way to bound the trip.
    let door = if way.transits == 0 { of(fleet.race).nearest(fleet, target) } else { way.links[0] };
    let beyond = if way.transits == 0 { 0.0 } else { way.distance - fleet.travel_distance(door) };
    min(out_and_back, distance(fleet, target) + fleet.travel_distance(target, door) + beyond)
}
