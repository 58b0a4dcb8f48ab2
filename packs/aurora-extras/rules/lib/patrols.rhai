// A patrol's memory.

/// Moves on each patrol among some rules that has this order as one of its stops.
fn reached(rules, order) {
    for rule in rules.filter(|rule| rule.order == "patrol") {
        for (stop, index) in rule.params.get("stops") ?? [] {
            if index == order.stop && stop == order.target { rule.state = #{ next: index + 1 }; }
        }
    }
}
