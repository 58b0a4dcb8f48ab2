// The checks and views that commands share.

/// The waypoints that the fleet has yet to reach.
fn ahead(fleet) {
    fleet.queue.filter(|waypoint| !waypoint.reached)
}

/// A waypoint by its number.
fn waypoint(fleet, number) {
    let waypoint = if number == 0 { fleet.task } else { ahead(fleet).to_array().get(number - 1) };
    if waypoint == () { refuse(`${fleet} has no waypoint ${number}`); }
    waypoint
}

/// Waypoint zero, which is put at the front of the queue if there is none.
fn waypoint_zero(fleet) {
    fleet.task ?? fleet.queue.insert(0, #{ action: "move", target: fleet.planet, x: fleet.x, y: fleet.y, reached: true })
}

/// The kinds that a waypoint can be aimed at. Of two that are equally near a point, it snaps to the earlier.
fn target_kinds() {
    ["planet", "wormhole", "salvage", "packet", "trader", "fleet", "minefield"]
}

/// The object that a point snaps to, if any.
fn object_at(fleet, x, y) {
    let best = ();
    for kind in target_kinds() {
        let found = all(kind).filter(|place| place != fleet).min_by(|place| geometry::gap(place, x, y));
        if found == () || geometry::gap(found, x, y) > settings::snap_distance { continue; }
        if best == () || geometry::gap(found, x, y) < geometry::gap(best, x, y) { best = found; }
    }
    best
}

/// Aims a waypoint at a target, or with none at a point.
fn place(waypoint, target, x, y) {
    waypoint.target = target;
    waypoint.lost = false;
    waypoint.x = target?.x ?? x;
    waypoint.y = target?.y ?? y;
}

/// What a fleet can trade with here: the holder named, or else the planet.
fn partner(fleet, named) {
    let partner = named ?? fleet.planet;
    if partner == () { refuse(`${fleet} is not at a planet, so it needs a partner`); }
    if partner == fleet || !cargo::is_holder(partner) { refuse(`${fleet} cannot trade with ${partner}`); }
    if distance(fleet, partner) > 0.0 { refuse(`${fleet} is not at ${partner}`); }
    partner
}

/// How much of a cargo a race believes that a holder has: it counts its own transfers by hand, and nobody else's.
fn seen(race, holder, cargo) {
    let transfers = race.transfers.filter(|transfer| transfer.cargo == cargo);
    let gained = transfers.filter(|transfer| transfer.to == holder).sum(|transfer| transfer.amount);
    let lost = transfers.filter(|transfer| transfer.from == holder).sum(|transfer| transfer.amount);
    holder[cargo.key] + (gained - lost).to_int()
}
