// What a race has seen of its enemies.

fn seen_in(system, race) {
    system.contacts.some(|contact| contact.hostile && contact.race == race)
}
