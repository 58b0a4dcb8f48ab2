// Giving a droid its primary order, and the steps that carry it out.

/// Drops whatever the droid is doing for a new primary order.
fn give(droid, primary) {
    droid.queue.clear();
    droid.target = ();
    droid.primary = primary;
}

/// Queues an action, to be done from `range` away. Gives `true`, for an order to end with.
fn approach(droid, action, target, range) {
    droid.enqueue(action, target, #{ range: range });
    true
}

/// Moves the one spot that a droid or a structure owns, and gives it.
fn mark(owner, x, y) {
    if owner.spot?.owner != owner {
        owner.spot = create("spot", #{ owner: owner, system: owner.system });
    }
    let spot = owner.spot;
    spot.x = x;
    spot.y = y;
    spot
}

/// The primary order that a droid takes when another ends.
fn resting(droid) {
    if teams::spotter(droid) != () { return "firesupport"; }
    if droid.commander != () || droid.mobility in droid.role.guards_on { "guard" } else { "none" }
}

fn stand_down(droid) {
    give(droid, resting(droid));
}

/// Whether it has neither an order nor work of its own finding.
fn idle(droid) {
    droid.primary.idle && droid.queue.is_empty
}

/// What the droid is doing this moment.
fn action(droid) {
    let order = droid.queue.first();
    if order != () { return if order.stage == "arrived" { order.action.working } else { order.action.moving }; }
    if droid.target != () { "attack" } else if droid.primary == "firesupport" { "firesupport" } else { "none" }
}

/// Its secondary settings as letters, such as "LMHG".
fn letters(droid) {
    let letters = "";
    for setting in droid.role.settings { letters += droid[setting].letter; }
    letters
}
