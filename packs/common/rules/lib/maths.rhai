// Percentages.

/// A part as a percentage of a whole. Nothing is missing from a whole of zero.
fn percent(part, whole) {
    if whole > 0 { part * 100.0 / whole } else { 100.0 }
}

/// So many percent of an amount.
fn share(amount, percent) {
    amount * percent / 100.0
}

/// The same, rounded down to a whole number.
fn whole_share(amount, percent) {
    share(amount, percent).to_int()
}

/// Draws from the world's seed, and is true so many times in a hundred.
fn chance(percent) {
    random() * 100.0 < percent
}
