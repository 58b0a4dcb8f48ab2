// Switching components on and off, and their Min and Max.

fn fittings(ship, component) {
    ship.class.fittings.filter(|fitting| fitting.component == component)
}

/// The ship's fittings that work on its "target", or on a "mate".
fn aimed_at(ship, aim) {
    ship.class.fittings.filter(|fitting| fitting.component.aim == aim)
}

fn fitted(ship, component) {
    ship.class.fittings.some(|fitting| fitting.component == component)
}

/// Whether the A.I. may switch it on: it is fitted and off, and R can pay for it as well as the rest.
fn can_start(ship, component) {
    !(component in ship.running) && !ship.docked && !ship.conserving && fitted(ship, component)
        && ship.draw + fittings(ship, component).sum(|fitting| fitting.cost) * increment() <= ship.r
}

/// Gives whether it was switched on.
fn start(ship, component) {
    if !can_start(ship, component) { return false; }
    ship.running.push(component);
    true
}

/// Switches it on whatever it costs, as a player may.
fn force_on(ship, component) {
    if !(component in ship.running) { ship.running.push(component); }
}

fn stop(ship, component) {
    if component in ship.running { ship.running.remove(component); }
}

/// Switches off those that work on the ship's "target", or on a "mate".
fn stop_aimed_at(ship, aim) {
    for component in ship.running.filter(|component| component.aim == aim) { ship.running.remove(component); }
}

/// The ship that a component is working on, if any.
fn recipient(ship, component) {
    switch component.aim {
        "self" => ship,
        "target" => ship.target,
        "mate" => ship.supplying,
    }
}

/// Whether the recipient's pool is below the Min that `ship` has set for the component.
fn below_min(ship, component, recipient) {
    pools::percent(recipient, component.restores) < ship[component.min_setting]
}

fn at_max(ship, component, recipient) {
    pools::percent(recipient, component.restores) >= ship[component.max_setting]
}
