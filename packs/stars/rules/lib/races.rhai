// Who fights whom, and what a race knows.

/// Whether a race attacks another, which may be nobody.
fn hostile(race, other) {
    other != () && other != race && !(other in race.friends)
}

/// What the next level of the technology that it is studying costs.
fn next_level_cost(race) {
    let level = race[race.studying.key] + 1;
    settings::research_cost * level * level
}
