// Trips to a repair station, a rearm pad or the headquarters.

/// The nearest finished structure of the droid's own at which a trip can end.
fn destination(droid, trip) {
    let player = droid.player;
    all("structure").filter(|place| place.player == player && place.finished && trip in place.design.serves).nearest(droid)
}

/// Sends a droid on a trip, or to base if nothing serves that. Gives the queued order, or `()` with no base either.
fn start(droid, key) {
    let trip = get("actions", key);
    if destination(droid, trip) == () { trip = get("actions", "return_to_base"); }
    let place = destination(droid, trip);
    if place == () { return (); }

    // Artillery leaves its spotter. A VTOL stays attached, and on its way to a pad it keeps FIRESUPPORT.
    if droid.role.flies {
        droid.struck = droid.target ?? droid.struck;
    } else if teams::spotter(droid) != () {
        teams::detach(droid);
    }
    let supporting = teams::spotter(droid) != () && trip != "return_to_base";
    orders::give(droid, if supporting { "firesupport" } else { trip.trip.key });
    droid.log("withdrawing", `${droid} is ${trip.description} at ${place}`);
    droid.enqueue(trip, place, #{ range: trip.stops_at })
}

/// The trip that a player's Return For Repair means for a droid.
fn for_repair(droid) {
    if droid.role.flies { "repair_at_pad" } else { "return_to_repair" }
}

/// Sends a droid on from the station that has repaired it: to its commander, or else to the rally point.
fn leave(droid, station, with_team) {
    droid.diverted = false;
    if droid.commander != () && !with_team {
        droid.primary = "guard";
        orders::approach(droid, "rejoin", droid.commander, settings::escort_distance);
    } else {
        droid.primary = "move";
        droid.enqueue("move_to_rally_point", station.spot ?? orders::mark(droid, droid.x, droid.y));
    }
}
