// Short ways to run the A.I. and see what came of it.

/// Runs the A.I. once, and gives the orders of the ship's profile that acted.
fn steps(ship) {
    let before = fired().len;
    run_pass("ai");
    fired().extract(before).filter(|rule| rule.entity == ship && rule.pass == "profile" && rule.kept).map(|rule| rule.order)
}

/// Each basic command as "action target".
fn queue(ship) {
    ship.queue.map(|order| `${order.action} ${order.target}`)
}

/// Checks that one step alone acts, and leaves the ship in Orbit + Full Attack.
fn attacks(ship, step, enemy) {
    assert_eq(steps(ship), [step]);
    assert_eq([ship.target?.name, queue(ship), ship.running], [enemy, [`orbit ${enemy}`], ["weapon"]]);
}

/// Checks that the supply step alone acts, with these components.
fn supplies(ship, mate, components) {
    assert_eq(steps(ship), ["supply_mate"]);
    assert_eq([ship.supplying?.name, queue(ship), ship.running], [mate, [`orbit ${mate}`], components]);
}

/// Whether the component is on after the A.I. has seen the pool at each of these values in turn.
fn switching(ship, component, holder, pool, values) {
    let states = [];
    for value in values {
        holder[pool] = value;
        run_pass("ai");
        states.push(get("components", component) in ship.running);
    }
    states
}

fn texts() {
    events().map(|event| event.text)
}

fn logged(text) {
    assert(text in texts(), `no event says "${text}", among ${texts()}`);
}
