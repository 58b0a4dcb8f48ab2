// Short ways to play on, and to say what came of it.

fn tick() {
    advance("0.25s");
}

/// Plays until a closure gives `true`. Fails after two minutes.
fn play_until(test) {
    let deadline = now() + 120;
    while !test.call() {
        assert(now() < deadline, "it never happened");
        tick();
    }
}

/// Plays for so many seconds, and gives each value that a field of the droid took, from the first tick on.
fn course(droid, field, seconds) {
    let values = [];
    let end = now() + seconds;
    while now() < end {
        tick();
        if values.is_empty || values[-1] != droid[field] { values.push(droid[field]); }
    }
    values
}

/// Asserts its primary order, its action and its settings.
fn state(droid, primary, action, letters) {
    assert_eq([droid.primary, droid.action, orders::letters(droid)], [primary, action, letters]);
}

fn at(droid, x, y) {
    assert_near(droid.x, x, 0.001);
    assert_near(droid.y, y, 0.001);
}

/// Wounds a droid, and asserts that it is repaired at the station and ends at the rally point with an order.
fn retreats_and_rallies(droid, percent, last) {
    let letters = orders::letters(droid);
    given::wounded(droid, percent);
    assert_eq(course(droid, "primary", 60), ["rtr", "move", last]);
    at(droid, 2000, 1500);
    assert_eq(droid.health, droid.max_health);
    state(droid, last, "none", letters);
}

/// Asserts that a VTOL flies to base, still attached, and has neither an order nor a spotter once it lands.
fn lands_at_base(vtol) {
    play_until(|| vtol.primary == "rtb");
    assert_ne(teams::spotter(vtol), ());
    advance("30s");
    by_base(vtol);
    assert_eq(teams::spotter(vtol), ());
}

fn by_base(vtol) {
    assert(vtol.landed && distance(vtol, get("structure", "HQ")) < 257);
    state(vtol, "none", "none", "MAG");
}

/// Whether anything hurts an enemy in the next so many seconds.
fn under_fire(enemy, seconds) {
    let health = enemy.health;
    advance(seconds);
    enemy.health < health
}
