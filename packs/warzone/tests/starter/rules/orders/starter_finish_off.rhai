// Takes on the weakest of the badly damaged enemies that it can see and hit.
let enemy = sight::enemies(droid, droid.weapon.long_range)
    .filter(|enemy| enemy.health * 100 <= enemy.max_health * params.percent && sight::clear(droid, enemy))
    .min_by(|enemy| enemy.health);
combat::engage(droid, enemy)    // with no enemy this gives `false`, and the next rule gets its turn
