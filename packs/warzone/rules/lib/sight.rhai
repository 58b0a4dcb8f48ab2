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

fn sees(viewer, sensor_range, enemy) {
    distance(viewer, enemy) <= sensor_range && clear(viewer, enemy)
}

/// Whether one of a player's towers is locked on an enemy, or anything of the player's has it in sight.
fn visible(enemy, player) {
    enemy.tracked_by.some(|tower| tower.player == player)
        || all("structure").near(enemy, all("buildings").max(|design| design.sensor_range))
            .some(|post| post.player == player && post.finished && sees(post, post.design.sensor_range, enemy))
        || all("droid").near(enemy, all("templates").max(|template| template.sensor_range))
            .some(|scout| scout.player == player && sees(scout, scout.template.sensor_range, enemy))
}

/// The nearest visible enemy in a tower's range.
fn contact(tower) {
    enemies(tower, tower.design.sensor_range)
        .filter(|enemy| visible(enemy, tower.player))
        .min_by(|enemy| distance(tower, enemy))
}
