// A ship's hull, armor, shield and R. Its class has a field of the same name for the size of each.

fn percent(ship, pool) {
    maths::percent(ship[pool], ship.class[pool])
}

fn lowest(ship) {
    let class = ship.class;
    min(
        min(maths::percent(ship.hull, class.hull), maths::percent(ship.armor, class.armor)),
        min(maths::percent(ship.shield, class.shield), maths::percent(ship.r, class.r))
    )
}

fn fill(ship, pool, points) {
    ship[pool] = min(ship[pool] + points, ship.class[pool]);
}

/// Takes what it can, and gives the points that were left over.
fn drain(ship, pool, points) {
    let taken = min(ship[pool], points);
    ship[pool] -= taken;
    points - taken
}
