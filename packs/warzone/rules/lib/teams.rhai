// Commanders and towers, and the droids that are attached to them.

/// The commander of the team that a droid is in, which may be itself.
fn leader(droid) {
    if droid.role.in_team == "leads" { droid } else { droid.commander }
}

/// The tower or commander that picks targets for artillery or a VTOL.
fn spotter(droid) {
    if droid.role.in_team == "supports" { droid.tower ?? droid.commander } else { () }
}

fn fighters(commander) {
    commander.team.filter(|member| member.role.in_team == "fights")
}

/// Whether a member heeds its commander's orders. One that has retreated carries on to repair.
fn heeds(member) {
    !member.diverted
}

/// Those that obey an order given to a droid: itself and its fighters. It leaves any team that it was in.
fn take_command(droid) {
    detach(droid);
    [droid] + fighters(droid).filter(|member| heeds(member)).to_array()
}

fn detach(droid) {
    droid.commander = ();
    droid.tower = ();
    droid.struck = ();
}

fn share_settings(commander, member) {
    for setting in commander.role.settings { member[setting] = commander[setting]; }
}

/// Its spotter's target, if a supporting droid can and may fire at it.
fn fire_mission(droid) {
    let target = spotter(droid)?.target;
    if target == () || !droid.fire.returns_fire || droid.out_of_ammo { return (); }
    let able = if droid.role.flies { target != droid.struck } else { combat::in_range(droid, target) };
    if able { target } else { () }
}
