// Editing the rule lists of a fleet or a template. A `list` is "standing" or "conditional".

fn has_rules(owner) {
    !owner.standing.is_empty || !owner.conditional.is_empty
}

/// The highest priority in a list, or 0 if it is empty.
fn highest(owner, list) {
    owner[list].last()?.priority ?? 0
}

/// The rule at a priority, or `()`.
fn at(owner, list, priority) {
    owner[list].find(|rule| rule.priority == priority)
}

/// Replaces a list with copies of another owner's rules, at the same priorities.
fn copy(from, to, list) {
    to[list].clear();
    for rule in from[list] { to[list].push(rule); }
}

/// Replaces a fleet's standing rules with a row's `primary` and `secondary` orders, at priorities 1 and 2.
fn reset(fleet, row) {
    fleet.standing.clear();
    for (order, index) in [row.primary, row.secondary] {
        if order != () && order != "none" {
            fleet.standing.push(#{ order: order, priority: index + 1 });
        }
    }
}

/// Numbers a list from 1, in its present order.
fn renumber(fleet, list) {
    let priorities = [];
    for priority in 1..=fleet[list].len { priorities.push(priority); }
    set_priorities(fleet, fleet[list].to_array(), priorities);
}

/// Swaps a rule with the one before it, for a `step` of -1, or after it, for 1.
fn shift(fleet, list, rule, step) {
    let beyond = fleet[list].filter(|other| (other.priority - rule.priority) * step > 0);
    let neighbour = beyond.min_by(|other| other.priority * step);
    if neighbour != () { set_priorities(fleet, [rule, neighbour], [neighbour.priority, rule.priority]); }
}

/// Gives some rules of one list new priorities. A diversion stays with the rule that began it.
fn set_priorities(fleet, rules, priorities) {
    let diverting = at(fleet, "conditional", fleet.diverted_by);
    // No two rules can share a priority even for a moment, so they all step aside first.
    let aside = max(highest(fleet, "standing"), highest(fleet, "conditional"));
    for priority in priorities { aside = max(aside, priority); }
    for (rule, index) in rules { rule.priority = aside + index + 1; }
    for (rule, index) in rules { rule.priority = priorities[index]; }
    if fleet.diverted { fleet.diverted_by = diverting?.priority ?? 0; }
}
