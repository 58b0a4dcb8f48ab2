// What a race knows about systems, and which ways between them its fleets can take.

/// The race's notes on a system, or `()` if it has made none.
fn notes(race, system) {
    system.surveys.find(|survey| survey.race == race)
}

/// The same, made if need be.
fn take_notes(race, system) {
    notes(race, system) ?? create("system_survey", #{ race: race, system: system })
}

fn restricted(race, system) {
    notes(race, system)?.restricted ?? false
}

/// Whether the race sees something hostile in a system.
fn has_hostiles(race, system) {
    system.contacts.some(|contact| contact.hostile && contact.race == race)
}

/// The jump points that a route may use.
fn jump_points(race, can_jump, avoid_danger, avoid_aliens) {
    let open = all("jump_point").filter(|point| point.link != () && race in point.explored_by && (can_jump || point.stabilised));
    if !avoid_danger && !avoid_aliens { return open; }
    open.filter(|point| {
        let beyond = notes(race, point.link.system);
        beyond == () || !(avoid_danger && beyond.danger > 0 || avoid_aliens && beyond.alien_controlled)
    })
}
