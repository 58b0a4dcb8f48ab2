// Switches a component by hand. Unlike the A.I., a player may overdraw R and cause a shutdown.
if !components::fitted(ship, component) { refuse(`${ship} has no ${component.description}`); }
if !on { return components::stop(ship, component); }
checks::able(ship);
if component.aim == "mate" {
    if mate?.fleet != ship.fleet { refuse(`The ${component.description} needs a fleet mate`); }
    checks::in_sight(ship, mate);
    supply::begin(ship, component, mate);
}
components::force_on(ship, component);
