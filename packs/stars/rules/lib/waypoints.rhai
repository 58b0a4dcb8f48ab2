// A fleet's waypoints, which are the orders in its queue.

/// The first waypoint, if the fleet has reached it or has not, as asked.
fn head(fleet, reached) {
    let waypoint = fleet.queue.first();
    if waypoint != () && waypoint.reached == reached { waypoint } else { () }
}

/// The fleet that this one is flying after, if any.
fn quarry(fleet) {
    let target = fleet.course?.target;
    if target?.kind == "fleet" { target } else { () }
}

/// What a fleet's task here trades with: its target, or with none the planet. It is `()` if that is absent.
fn partner(fleet) {
    let target = fleet.task.target ?? fleet.planet;
    if target == () || target == fleet || fleet.task.lost { return (); }
    if cargo::is_holder(target) && distance(fleet, target) == 0.0 { target } else { () }
}

/// Whether a waypoint has this cargo still to unload.
fn owes(waypoint, cargo) {
    waypoint.action == "transport" && cargo in waypoint.unload && !(cargo in waypoint.delivered)
}

/// Whether a fleet's task here is to put colonists down on an enemy planet.
fn is_landing(fleet) {
    fleet.task != () && fleet.colonists > 0 && owes(fleet.task, get("cargo", "colonists"))
        && partner(fleet) == fleet.planet && planets::is_enemy(fleet)
}

/// Marks the colonists as dealt with, so that no later step lands them again.
fn end_landing(fleet) {
    fleet.task.delivered.push(get("cargo", "colonists"));
}

fn pin(waypoint, place) {
    waypoint.x = place.x;
    waypoint.y = place.y;
}

/// Moves every waypoint that is aimed at something to where that is now.
fn update(target) {
    for waypoint in target.inbound { pin(waypoint, target); }
}

/// Deletes something, and leaves the waypoints that are aimed at it where it was.
fn vanish(target) {
    update(target);
    for waypoint in target.inbound { waypoint.lost = true; }
    delete(target);
}

/// If the fleet repeats its orders, adds a copy of waypoint zero for it to come back to.
fn come_back(fleet) {
    if !fleet.repeat_orders || fleet.queue.len == 1 { return; }
    let again = requeue(fleet.task);
    again.reached = false;
    again.delivered.clear();
}
