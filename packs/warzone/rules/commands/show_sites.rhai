// A row for each unfinished structure: whether it is paid for, and its progress and health in percent.
player.structures.filter(|site| !site.finished).map(|site| [
    label(site), if site.funded { "building" } else { "waiting for power" },
    site.progress.to_int(), maths::percent(site.health, site.max_health).to_int(),
])
