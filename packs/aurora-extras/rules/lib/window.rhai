// The order summary spells out a join.

fn summary(row, params) {
    if row.kind == "conditions" && joins::is_join(row) { joins::spell(row, params) } else { previous::summary(row, params) }
}

/// As before, with joins spelt out, and a further cell for each of a rule's new flags.
fn condition_cells(rule) {
    let cells = previous::condition_cells(rule);
    if rule.when != () { cells[0] = joins::spell(rule.when, rule.when_params); }
    if rule.resume { cells.push("Resume"); }
    if rule.interrupts { cells.push("Interrupts"); }
    cells
}
