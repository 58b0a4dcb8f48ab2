// Gives each NPR fleet the `fleet_decisions` as a rule list. That is not saved, so a change to the catalogue reaches old saves.
for fleet in all("fleet").filter(|fleet| fleet.npr_navy && fleet.decisions.is_empty) {
    for row in all("fleet_decisions") {
        let priority = params.first_priority + fleet.decisions.len;
        fleet.decisions.push(#{ when: row.when, order: row.order, resume: row.resume, interrupts: row.interrupts, priority: priority });
    }
}
