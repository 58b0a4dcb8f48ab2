// What the Naval Organization window offers a player, and how it labels things.

fn offers(race, order) {
    race.npr || !order.npr_only
}

/// Refuses a new rule that has no fleet, or no order that is offered to the fleet's race.
fn check_new_rule(fleet, order) {
    if fleet == () { refuse("Please select a fleet"); }
    if order == () { refuse("Please select an order"); }
    if !offers(fleet.race, order) { refuse(`${order.description} is only for non-player races`); }
}

/// The spot that a player picked, as a map of `system`, `x`, `y` and `orbits`. Whatever is put
/// there snaps to the body, if there is one.
fn spot(system, body, x, y) {
    if system == () { refuse("Please select a system or a body"); }
    if body == () && (x == () || y == ()) { refuse("Please select a body, or give both x and y"); }
    if body != () && body.system != system { refuse(`${body} is not in ${system}`); }
    #{ system: system, x: x ?? body.x, y: y ?? body.y, orbits: body }
}

/// A row of the rule list: the columns that every row starts with, and some more.
fn rule_row(list, rule, more) {
    let order = rule.order?.label("description", rule.params) ?? "(dormant)";
    #{ show: [rule.priority, order] + more, pick: #{ list: list, priority: rule.priority } }
}

/// What the rule list shows of a conditional rule, after its order.
fn condition_cells(rule) {
    [rule.when?.label("description", rule.when_params) ?? "", if rule.waypoint { "WP" } else { "" }]
}

/// Rows of what to `show` and what a `pick` gives, or without `picks` only the first.
fn listed(rows, picks) {
    if picks ?? false { rows } else { rows.map(|row| row.show) }
}

/// An order or a condition in the order summary, with a rule's params. A mod's row need not have a second label.
fn summary(row, params) {
    row.label(if row.summary == "" { "description" } else { "summary" }, params)
}
