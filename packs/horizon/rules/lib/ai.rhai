// A.I. Levels and Orders.

/// Level 0 revokes the Order and calls off an escape, but does not stop the ship.
fn set_level(ship, level) {
    ship.level = level;
    if level == 0 {
        ship.escaping = false;
        revoke_order(ship);
    }
}

/// The automatic change to level 2.
fn take_over(ship) {
    set_level(ship, 2);
}

/// When a player lets go of a ship, the A.I. takes over its whole fleet.
fn release(player) {
    if player.controls == () { return; }
    for ship in player.controls.fleet.ships { take_over(ship); }
    player.controls = ();
}

fn revoke_order(ship) {
    ship.order = ();
    ship.order_target = ();
    if !ship.escaping { helm::coast(ship); }
}

/// Revokes the Order, and tells the player what came of it. Gives `true`, for a rule to end with.
fn end_order(ship, outcome) {
    ship.log("order_ended", `${ship} ${outcome} its ${ship.order.description} order`);
    revoke_order(ship);
    true
}

/// Leaving a station counts as entering a new system.
fn undock(ship) {
    ship.log("new_system", `${ship} undocks from ${ship.docked_at}`);
    ship.put_at(ship.docked_at);
    ship.docked_at = ();
    take_over(ship);
}
