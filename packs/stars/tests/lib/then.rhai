// Short ways to see what came of a year.

/// How many events of a kind there have been.
fn times(kind) {
    events().filter(|event| event.kind == kind).len
}

fn is_at(place, x, y) {
    assert_near(place.x, x, 1e-9);
    assert_near(place.y, y, 1e-9);
}

/// The steps in which an order has run.
fn steps_of(order) {
    fired().filter(|rule| rule.order == order).map(|rule| rule.pass)
}

/// Checks that rules ran in all these steps, and that each step was over before the next began.
fn ran_in_order(steps) {
    let seen = [];
    for rule in fired() {
        if rule.pass in steps && (seen.is_empty || seen[-1] != rule.pass) { seen.push(rule.pass); }
    }
    assert_eq(seen, steps);
}
