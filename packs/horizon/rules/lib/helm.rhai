// Putting basic commands in a ship's queue.

fn speed(ship) {
    if ship.docked || ship.shut_down { return 0.0; }
    ship.class.speed + ship.live_fittings.sum(|fitting| fitting.thrust)
}

/// Makes the queue the way to a target and an action there, unless it already is. Gives `false` if there is no way.
fn steer(ship, action, target, range) {
    let last = ship.queue.last();
    if last != () && last.target == target && last.action == action && last.range == range { return true; }
    if target.system != ship.system && ship.route(target) == () { return false; }
    ship.queue.clear();
    ship.route_to(target);
    ship.enqueue(action, target, #{ range: range });
    true
}

/// Orbits another ship, well within the reach of each fitting that has this aim.
fn orbit(ship, other, aim) {
    let reach = components::aimed_at(ship, aim).min(|fitting| fitting.reach);
    steer(ship, "orbit", other, reach * settings::orbit_share)
}

/// Keeps the ship on its present course, but it will not dock, jump or go further.
fn coast(ship) {
    let present = ship.queue.first();
    if present == () { return; }
    for later in ship.queue.filter(|order| order != present) { delete(later); }
    if present.action != "orbit" { present.action = "move"; }
    present.completes = false;
}
