// Straight lines and circles on a plane. A place is anything with `x` and `y`.

/// How far a place is from a point.
fn gap(place, x, y) {
    ((x - place.x) * (x - place.x) + (y - place.y) * (y - place.y)).sqrt()
}

/// Moves a place so far towards a point, and no further than the point. It gives the place, since a map is
/// passed as a copy.
fn move_towards(place, x, y, length) {
    let whole = gap(place, x, y);
    if length >= whole {
        place.x = x;
        place.y = y;
    } else {
        place.x += (x - place.x) * length / whole;
        place.y += (y - place.y) * length / whole;
    }
    place
}

/// How far along the line from a place to a point it meets a circle: going in if `edge` is -1, and out if it is 1.
/// For a line that misses the circle the two are equal.
fn crossing(place, x, y, centre, radius, edge) {
    let whole = gap(place, x, y);
    if whole == 0.0 { return 0.0; }
    let abreast = ((centre.x - place.x) * (x - place.x) + (centre.y - place.y) * (y - place.y)) / whole;
    let away = gap(place, centre.x, centre.y);
    abreast + edge * max(0.0, radius * radius - away * away + abreast * abreast).sqrt()
}

/// Whether the straight line between two places passes within a radius of a third.
fn passes_within(from, to, centre, radius) {
    let entry = crossing(from, to.x, to.y, centre, radius, -1);
    let exit = crossing(from, to.x, to.y, centre, radius, 1);
    entry < exit && exit > 0 && entry < gap(from, to.x, to.y) || gap(from, centre.x, centre.y) < radius
}
