// Speed, fuel and mines on the way to a waypoint.

/// A year's travel is the square of the warp.
fn light_years(warp) {
    (warp * warp).to_float()
}

/// Moves a trader or a packet for a year, and the waypoints that are aimed at it.
fn drift(place, x, y) {
    geometry::move_towards(place, x, y, within_reach(geometry::gap(place, x, y), light_years(place.warp)));
    waypoints::update(place);
}

/// How much of a distance a move covers.
fn within_reach(whole, reach) {
    if whole <= reach + settings::arrival_margin { whole } else { reach }
}

fn distance_left(fleet) {
    let waypoint = fleet.course;
    geometry::gap(fleet, waypoint.x, waypoint.y)
}

fn fuel_per_light_year(fleet) {
    let excess = max(0, fleet.course.warp - settings::free_warp);
    (fleet.ships.sum(|ship| ship.design.mass) + fleet.laden) * excess * excess * settings::fuel_rate
}

/// How far the fleet's next move would take it, if the fuel lasts.
fn stride(fleet) {
    let parts = if fleet.in_ring { settings::ring_steps } else { 1 };
    within_reach(distance_left(fleet), light_years(fleet.course.warp) / parts)
}

/// How much of a length the fuel lasts for, at so much a light year.
fn within_fuel(fleet, length, thirst) {
    if length * thirst > fleet.fuel { fleet.fuel / thirst } else { length }
}

/// Flies so far towards the waypoint, or until the fuel is gone.
fn fly(fleet, length) {
    let waypoint = fleet.course;
    let thirst = fuel_per_light_year(fleet);
    geometry::move_towards(fleet, waypoint.x, waypoint.y, within_fuel(fleet, length, thirst));
    fleet.fuel = max(0.0, fleet.fuel - length * thirst);
}

/// The enemy minefields that come within a range of the fleet.
fn minefields(fleet, range) {
    all("minefield").near(fleet, range + settings::widest_minefield)
        .filter(|field| races::hostile(field.race, fleet.race) && distance(fleet, field) <= range + field.radius)
}

/// How far into a move of this length the fleet enters a minefield if `edge` is -1, or leaves it if `edge` is 1.
fn crossing(fleet, field, length, edge) {
    let waypoint = fleet.course;
    let along = geometry::crossing(fleet, waypoint.x, waypoint.y, field, field.radius, edge);
    max(0.0, min(along, length))
}

/// The minefields that a move of this length goes through.
fn minefields_ahead(fleet, length) {
    minefields(fleet, length).filter(|field| crossing(fleet, field, length, 1) > crossing(fleet, field, length, -1))
}
