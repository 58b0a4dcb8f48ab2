// Building and repairing.

/// How far an idle truck or repair turret looks for work.
fn reach(droid) {
    if droid.mobility in droid.role.roams_on { settings::repair_maxdist } else { settings::repair_range }
}

/// The nearest structure that an idle truck would work on.
fn site(truck) {
    all("structure").near(truck, reach(truck))
        .filter(|site| site.player == truck.player && site.needs_work)
        .min_by(|site| distance(truck, site))
}

/// The damaged ground units that a station or a repair turret could mend within a distance.
fn patients(mender, range) {
    all("droid").near(mender, range)
        .filter(|other| other.damaged && other.player == mender.player && !other.role.flies && other != mender)
}

/// The nearest unit that an idle repair turret would mend.
fn patient(turret) {
    patients(turret, reach(turret)).min_by(|other| distance(turret, other))
}

/// Restores some health to a droid or a structure.
fn mend(patient, amount) {
    patient.health = min(patient.health + amount, patient.max_health);
}

/// Mends a droid, and says so when it is whole.
fn repair(mender, droid, amount) {
    mend(droid, amount);
    if !droid.damaged { droid.log("repaired", `${droid} is repaired by ${mender}`); }
}

/// Pays for a blueprint, if its player can afford the whole of it.
fn fund(site) {
    let player = site.player;
    if player.power < site.design.cost { return; }
    player.power -= site.design.cost;
    site.funded = true;
    site.log("construction_started", `${site} is paid for`);
}

/// Adds build points to a site. Its health rises in step.
fn construct(site, points) {
    let percent = maths::percent(points, site.design.build_points);
    site.progress = min(site.progress + percent, 100.0);
    mend(site, maths::share(maths::share(site.max_health, 100.0 - settings::blueprint_health), percent));
    if site.finished { site.log("construction_completed", `${site} - Construction Completed`); }
}

/// Gives a truck a player's order to work on a structure.
fn assign(truck, primary, site) {
    if truck.template.build_rate == 0 { refuse(`${truck} cannot build`); }
    orders::give(truck, primary);
    orders::approach(truck, "build", site, settings::repair_range);
}
