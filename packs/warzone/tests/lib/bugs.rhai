// The situations in which the game goes wrong. This pack and `warzone-classic` each test what comes of them.

/// A supporting VTOL with so many rounds, well after a hit has left it half its health. Gives what the pad did for it.
fn vtol_after_retreat(spotter, ammo) {
    let vtol = given::supporter("bomber", "MAG", spotter);
    let pad = given::pad();
    vtol.ammo = ammo;
    given::wounded(vtol, 50);
    assert_eq(then::course(vtol, "primary", 30), ["firesupport"]);
    then::state(vtol, "firesupport", "firesupport", "MAG");
    assert(vtol.landed && distance(vtol, pad) <= 256);
    assert_ne(teams::spotter(vtol), ());
    #{ on_pad: distance(vtol, pad) == 0, ammo: vtol.ammo, health: vtol.health }
}

/// A commander's fighter that has just set off for repair.
fn retreating_fighter(letters) {
    let fighter = given::member(given::droid("commander", "guard", letters), "tank", "LDAP");
    given::wounded(fighter, 50);
    advance("1s");
    assert_eq(fighter.primary, "rtr");
    fighter
}

/// The same fighter, well after it has been repaired and has come back.
fn rejoined_fighter() {
    let fighter = retreating_fighter("MRG");
    advance("60s");
    assert(distance(fighter, fighter.commander) < 257);
    fighter
}

/// A guard that has just turned back from the enemy that shot it and fled. Gives both.
fn guard_turning_back() {
    let guard = given::droid("tank", "guard", "LDRG");
    let enemy = given::enemy(-1000, 0);
    given::shot(guard, enemy);
    given::sent(enemy, -9000, 0);
    then::play_until(|| guard.task == "return_to_post");
    [guard, enemy]
}

/// Whether that guard fires on the way back, at an enemy that has doubled back into range.
fn fires_on_the_way_back() {
    let pair = guard_turning_back();
    let enemy = pair[1];
    command("stop", #{ droid: enemy });
    enemy.x = -800;
    let fired = then::under_fire(enemy, 2.5);
    assert_eq(pair[0].action, "returntopos");
    fired
}

/// That guard back at its post, and a second enemy that has driven into its range without firing.
fn guard_and_passer_by() {
    let guard = guard_turning_back()[0];
    advance("20s");
    then::state(guard, "guard", "none", "LDRG");
    [guard, given::enemy(0, 900)]
}
