// Where an NPR can start. A star is a body, and the primary is the one at the centre of its system.

fn habitable(body) {
    (body.class == "planet" || body.class == "moon")
        && !body.gas_giant
        && between(body.gravity, settings::home_gravity)
        && between(body.temperature, settings::home_temperature)
        && between(body.water, settings::home_water)
}

fn between(value, bounds) {
    value >= bounds[0] && value <= bounds[1]
}

/// Whether a ship can get from the primary to a planet or moon with no leg longer than `home_reach`.
fn reachable(body) {
    let planet = if body.class == "moon" { body.orbits } else { body };
    let star = planet.orbits;
    if planet.orbit_radius > settings::home_reach { return false; }
    if connected(star) { return true; }
    points_of(star).is_empty && stars(star.system).some(|other| connected(other) && distance(star, other) <= settings::home_reach)
}

/// Whether a star is the primary, or is linked to it by Lagrange points.
fn connected(star) {
    let primary = stars(star.system).min_by(|other| other.orbit_radius);
    star == primary || has_near_point(star) && has_near_point(primary)
}

fn has_near_point(star) {
    points_of(star).some(|point| point.orbit_radius <= settings::home_reach)
}

fn points_of(star) {
    star.system.lagrange_points.filter(|point| point.orbits == star)
}

fn stars(system) {
    system.bodies.filter(|body| body.class == "star")
}
