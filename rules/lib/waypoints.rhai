// Making, naming and finding waypoints.

/// The waypoint for a purpose at a spot, which is reused if there is one. `spot` is a place, or
/// a map of `system`, `x`, `y` and `orbits`. `fleet` is the fleet that it belongs to, or `()`.
fn get_or_create(race, purpose, spot, name, fleet) {
    let own = spot.system.waypoints.filter(|waypoint| waypoint.race == race);
    let interest = race.npr && (purpose == "poi" || purpose == "urgent_poi");
    let same = own.filter(|waypoint| waypoint.purpose == purpose && may_reuse(waypoint, name, fleet));
    let old = same.find(|waypoint| in_square(waypoint, spot, settings::waypoint_reuse_distance));
    if old == () && interest {
        old = same.find(|waypoint| in_square(waypoint, spot, settings::npr_interest_reuse_distance));
    }
    if old != () {
        old.created = now();
        return old;
    }

    let replaced = fleet?.waypoints?.first();
    if replaced != () { delete(replaced); }
    let number = (own.max(|waypoint| waypoint.number) ?? 0.0) + 1;
    create("waypoint", #{
        race: race, purpose: purpose, name: name, fleet: fleet, number: number, created: now(),
        system: spot.system, x: spot.x, y: spot.y, orbits: spot.orbits,
    })
}

/// A fleet is never handed another's waypoint or return point, to which it could not return.
fn may_reuse(waypoint, name, fleet) {
    waypoint.fleet == fleet && (waypoint.purpose != "temporary" || waypoint.name == name)
}

fn in_square(waypoint, spot, reach) {
    abs(waypoint.x - spot.x) < reach && abs(waypoint.y - spot.y) < reach
}

/// Puts the fleet's own waypoint where the fleet is.
fn mark(fleet) {
    mark_at(fleet, fleet)
}

fn mark_at(fleet, spot) {
    get_or_create(fleet.race, "fleet", spot, `${fleet} Waypoint`, fleet)
}

/// The race's waypoints of one purpose that belong to no fleet.
fn unowned(race, purpose) {
    race.waypoints.filter(|waypoint| waypoint.purpose == purpose && waypoint.fleet == ())
}

/// Whether a fleet uses a waypoint up by reaching it.
fn consumed_by(waypoint, fleet) {
    waypoint.purpose in ["poi", "urgent_poi", "training", "temporary"] || waypoint.purpose == "fleet" && waypoint.fleet == fleet
}

fn display_name(waypoint) {
    if waypoint.name != "" { return waypoint.name; }
    let prefix = switch waypoint.purpose {
        "poi" => "Point of Interest",
        "urgent_poi" => "Urgent POI",
        "transit_poi" => "Transit POI",
        "training" => "Training Waypoint",
        "rendezvous" => "Rendezvous Waypoint",
        "temporary" => "Temporary",
        _ => "Waypoint",
    };
    `${prefix} #${waypoint.number}`
}

fn destination_name(waypoint) {
    if waypoint.orbits == () { waypoint.display_name } else { `${waypoint.display_name} (${waypoint.orbits})` }
}
