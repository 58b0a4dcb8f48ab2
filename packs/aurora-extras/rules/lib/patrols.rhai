// A patrol's memory.

/// Moves on each patrol among some rules that has this order as one of its stops.
fn reached(rules, order) {
    for rule in rules.filter(|rule| rule.order == "patrol") {
        let stops = rule.params.get("stops") ?? [];
        if order.stop < stops.len && stops[order.stop] == order.target { rule.state = #{ next: order.stop + 1 }; }
    }
}
