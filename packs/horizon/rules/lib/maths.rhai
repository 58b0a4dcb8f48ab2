// Arithmetic that belongs to no one game.

/// A part as a percentage of a whole. Nothing is missing from a whole of zero.
fn percent(part, whole) {
    if whole > 0 { part * 100.0 / whole } else { 100.0 }
}

/// So many percent of a whole.
fn percent_of(percent, whole) {
    whole * percent / 100.0
}
