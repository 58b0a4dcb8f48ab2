// Percentages.

/// So many percent of an amount, rounded down to a whole number.
fn share(amount, percent) {
    (amount * percent / 100.0).to_int()
}

/// Draws from the world's seed, and is true so many times in a hundred.
fn chance(percent) {
    random() * 100.0 < percent
}
