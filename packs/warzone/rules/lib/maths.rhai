// Geometry and percentages that belong to no one game.

/// So many percent of an amount.
fn share(amount, percent) {
    amount * percent / 100.0
}

/// How many percent of a whole a part is.
fn percent(part, whole) {
    part * 100.0 / whole
}

/// Whether the straight line between two places passes within a radius of a third.
fn passes_within(from, to, centre, radius) {
    let dx = to.x - from.x;
    let dy = to.y - from.y;
    let length = dx * dx + dy * dy;
    let along = if length == 0.0 { 0.0 } else { ((centre.x - from.x) * dx + (centre.y - from.y) * dy) / length };
    along = min(max(along, 0.0), 1.0);
    let off_x = from.x + along * dx - centre.x;
    let off_y = from.y + along * dy - centre.y;
    off_x * off_x + off_y * off_y < radius * radius
}
