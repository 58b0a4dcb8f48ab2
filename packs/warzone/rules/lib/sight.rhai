// Who can see whom.

/// The enemy droids within a distance of a droid or a structure, seen or not.
fn enemies(viewer, range) {
    all("droid").near(viewer, range).filter(|other| other.player != viewer.player)
}

/// Whether no hill lies between two places.
fn clear(from, to) {
    !all("hill").near(from, distance(from, to) + settings::hill_radius)
        .some(|hill| geometry::passes_within(from, to, hill, settings::hill_radius))
}

/// Whether one of a player's towers is locked on an enemy, or anything of the player's has it in sight.
fn visible(enemy, player) {
    enemy.tracked_by.some(|tower| tower.player == player)
        || all("structure").near(enemy, all("buildings").max(|design| design.sensor_range))
            .filter(|post| post.player == player && post.finished && distance(post, enemy) <= post.design.sensor_range)
            .some(|post| clear(post, enemy))
        || all("droid").near(enemy, all("templates").max(|template| template.sensor_range))
            .filter(|scout| scout.player == player && distance(scout, enemy) <= scout.template.sensor_range)
            .some(|scout| clear(scout, enemy))
}

/// The nearest visible enemy in a tower's range.
fn contact(tower) {
    enemies(tower, tower.design.sensor_range)
        .filter(|enemy| visible(enemy, tower.player))
        .min_by(|enemy| distance(tower, enemy))
}
