// Which of a fleet's conditional rules the next pass will test.

fn may_fire(fleet, rule) {
    if !fleet.diverted { return true; }
    let diverting = lists::at(fleet, "conditional", fleet.diverted_by);
    rule.interrupts && (diverting == () || !diverting.interrupts || rule.priority < diverting.priority)
}
