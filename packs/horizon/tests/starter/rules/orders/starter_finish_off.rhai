// Attacks the weakest of the nearby enemies whose hull is nearly gone.
if ship.level < 2 { return false; }    // only level 2 chooses its own targets
let enemy = all("ship").near(ship, params.range)
    .filter(|other| combat::can_target(ship, other) && other.hull * 100 <= other.full_hull * params.hull_percent)
    .min_by(|other| other.hull);
combat::attack(ship, enemy)
