// The reasons for refusing that several commands share.

fn able(ship) {
    if ship.docked { refuse(`${ship} is docked`); }
    if ship.shut_down { refuse(`${ship} is shut down`); }
}

fn in_sight(ship, target) {
    able(ship);
    if target == ship { refuse(`${ship} cannot be its own target`); }
    let here = ship.system;
    if !(target in here.ships || target in here.stations || target in here.gates || target in here.beacons) {
        refuse(`${target} is not a place in ${here}`);
    }
    if target.kind == "ship" && target.docked { refuse(`${target} is docked`); }
}

fn may_attack(ship, target) {
    if !combat::armed(ship) { refuse(`${ship} has no weapon`); }
    if target.fleet == ship.fleet { refuse(`${target} is in the same fleet`); }
}
