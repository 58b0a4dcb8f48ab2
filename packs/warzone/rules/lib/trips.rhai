// Trips to a repair station, a rearm pad or the headquarters.

/// Whether a player has a finished structure at which a trip can end.
fn possible(player, trip) {
    all("buildings").some(|design| trip in design.serves && design.built.some(|place| place.player == player && place.finished))
}

/// The nearest such structure. Looking close by first spares a search of the whole battlefield.
fn destination(droid, trip) {
    let player = droid.player;
    let places = all("structure").filter(|place| place.player == player && place.finished && trip in place.design.serves);
    places.nearest(droid)
}

/// Sends a droid on a trip, or to base if nothing serves that. Gives the queued order, or `()` with no base either.
fn start(droid, key) {
    let trip = get("actions", key);
    if !possible(droid.player, trip) { trip = get("actions", "return_to_base"); }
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
    droid.log("withdrawing", `${droid} is ${trip.report} at ${place}`);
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
