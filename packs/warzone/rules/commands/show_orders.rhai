// A row for each droid: its primary order, its action, its secondary settings and its health.
player.droids.map(|droid| [
    label(droid), droid.primary.description, `DACTION_${droid.action.to_upper()}`, orders::letters(droid),
    `${maths::percent(droid.health, droid.max_health).to_int()}%`,
])
