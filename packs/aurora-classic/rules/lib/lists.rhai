// Defect 8: a move is by priority, which misplaces a rule in a list that starts above 1.

/// Puts a rule at its priority plus `step`, and numbers the others from 1 around it.
fn shift(fleet, list, rule, step) {
    let target = rule.priority + step;
    if target < 1 || target > lists::highest(fleet, list) { return; }
    let rules = [rule];
    let priorities = [target];
    for (other, index) in fleet[list].filter(|other| other != rule).to_array() {
        rules.push(other);
        priorities.push(if index + 1 < target { index + 1 } else { index + 2 });
    }
    lists::set_priorities(fleet, rules, priorities);
}
