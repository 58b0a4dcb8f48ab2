// Each fitting that is switched on, and can reach what it is aimed at, uses R and does its work.
for fitting in ship.live_fittings {
    let component = fitting.component;
    let recipient = components::recipient(ship, component);
    if recipient == () || ship.distance(recipient) > fitting.reach { continue; }
    pools::drain(ship, "r", fitting.cost * increment());
    if component.restores != "" {
        pools::fill(recipient, component.restores, fitting.rate * increment());
    } else if component.aim == "target" {
        combat::shoot(ship, recipient, fitting.rate * increment());
    }
}
