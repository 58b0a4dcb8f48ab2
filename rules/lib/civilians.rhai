// The fixed rules of shipping lines' fleets.

/// Gives a fleet the standing orders of its civilian function, if that has any.
fn assign_rules(fleet) {
    let row = lookup("civilian_functions", fleet.civilian_function);
    if row != () { lists::reset(fleet, row); }
}

/// Gives a harvester back the rule that cleared itself on finding sorium.
fn restore_harvester_rule(fleet) {
    let order = get("civilian_functions", "harvester").primary;
    if order != () && !fleet.standing.some(|rule| rule.order == order) { fleet.standing.push(#{ order: order }); }
}
