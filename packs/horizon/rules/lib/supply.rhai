// Giving armor, shield and R to fleet mates. The supplier's Min and Max apply.

fn begun(ship, component, mate) {
    ship.jobs.some(|job| job.mate == mate && job.component == component)
}

/// A need starts below Min, and once the ship has begun to meet it, lasts until Max.
fn needs(ship, component, mate) {
    (components::below_min(ship, component, mate) || begun(ship, component, mate)) && !components::at_max(ship, component, mate)
}

/// The ship's fittings that a mate has need of.
fn gear_for(ship, mate) {
    components::aimed_at(ship, "mate").filter(|fitting| needs(ship, fitting.component, mate))
}

/// The first filter is a cheap one, which spares most mates the full test.
fn needy_mates(ship, among) {
    let highest_min = components::aimed_at(ship, "mate").max(|fitting| ship[fitting.component.min_setting]);
    let low = among.filter(|other| other.lowest_pool < highest_min || !other.awaited.is_empty);
    fleets::mates(ship, low).filter(|mate| !gear_for(ship, mate).is_empty)
}

/// The lowest percentage among the pools that a mate needs filled.
fn worst_need(ship, mate) {
    gear_for(ship, mate).min(|fitting| pools::percent(mate, fitting.component.restores))
}

/// The worst off of the needy mates that are, or are not, under attack. Ties go by fleet order.
fn neediest(ship, attacked) {
    needy_mates(ship, ship.fleet.ships.filter(|other| other.under_attack == attacked))
        .sorted_by(|mate| mate.rank)
        .sorted_by(|mate| worst_need(ship, mate))
        .first()
}

/// Orbit + Repair, Recharge or Transfer.
fn provide(ship, mate) {
    combat::cease_fire(ship);
    for fitting in gear_for(ship, mate) {
        begin(ship, fitting.component, mate);
        components::start(ship, fitting.component);
    }
    helm::orbit(ship, mate, "mate")
}

/// Turns the ship to a mate, and opens a job if there is none.
fn begin(ship, component, mate) {
    if ship.supplying != mate { pause(ship); }
    ship.supplying = mate;
    if begun(ship, component, mate) { return; }
    create("supply_job", #{ supplier: ship, mate: mate, component: component });
    ship.log("supply", `${ship} supplies ${mate} with its ${component.description}`);
}

/// Switches the gear off. Its jobs stay open.
fn pause(ship) {
    components::stop_aimed_at(ship, "mate");
    ship.supplying = ();
}

/// The jobs whose mate has reached Max, or is out of the ship's company.
fn finished_jobs(ship) {
    ship.jobs.filter(|job| components::at_max(ship, job.component, job.mate) || !fleets::in_space_with(ship, job.mate))
}
