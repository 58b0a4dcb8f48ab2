// Finding things to survey, and how far to look.

/// Whether the race has yet to survey a body, and may.
fn wanted(body, race) {
    !(race in body.surveyed_by) && !body.fixed && !(race in body.banned_by)
}

/// The bodies that the race wants surveyed, and that neither it nor a treaty partner is heading for.
fn bodies(race) {
    all("body").filter(|body| wanted(body, race)).filter(|body| {
        !body.inbound.some(|order| {
            order.action == "geological_survey" && (order.owner.race == race || order.owner.race in race.geo_treaties)
        })
    })
}

/// The survey locations that the race has neither surveyed nor targeted.
fn locations(race) {
    all("survey_location").filter(|location| {
        !(race in location.surveyed_by) && !orders::claimed(location, "gravitational_survey", race)
    })
}

/// The nearest of some bodies to `from`, if it is inside the fleet's distance limit.
fn nearest_body(bodies, fleet, from) {
    bodies.nearest(fleet, from, limit(fleet))
}

fn limit(fleet) {
    if fleet.max_order_distance > 0 { fleet.max_order_distance } else { settings::survey_radius }
}

/// Takes an NPR fleet's limit up a step, and says whether there was one to take.
fn widen(fleet) {
    if !fleet.race.npr { return false; }
    if limit(fleet) == settings::survey_radius {
        fleet.max_order_distance = settings::expanded_survey_radius;
    } else if limit(fleet) == settings::expanded_survey_radius {
        fleet.max_order_distance = settings::maximum_survey_radius;
    } else {
        return false;
    }
    true
}

fn assign(fleet, action, target) {
    if fleet.race.npr { fleet.redeployed = true; }
    orders::send(fleet, action, target)
}

fn points(body) {
    body.radius / if body.gas_giant { settings::gas_giant_radius_per_survey_point } else { settings::radius_per_survey_point }
}

fn record(target, race) {
    if !(race in target.surveyed_by) { target.surveyed_by.push(race); }
}
