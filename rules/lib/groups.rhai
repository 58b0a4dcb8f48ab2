// The operational groups of NPR fleets.

/// Whether a fleet's group wants more ships in the role of a class than it has or is expecting.
fn needs(fleet, class) {
    let wanted = fleet.group?.wants?.get(class.role) ?? 0;
    let joining = fleet.inbound.filter(|order| order.action == "join_fleet").sum(|order| in_role(order.owner, class.role));
    in_role(fleet, class.role) + joining < wanted
}

fn in_role(fleet, role) {
    fleet.ships.count(|ship| ship.class.role == role)
}

/// Gives a fleet a group, and that group's standing orders in place of its own.
fn assign(fleet, group) {
    fleet.group = group;
    fleet.standing.clear();
    for (order, index) in [group.primary, group.secondary] {
        if order != () && order != "none" {
            fleet.standing.push(#{ order: order, priority: index + 1 });
        }
    }
}

/// Names a fleet for its group and its count among the race's fleets in that group.
fn rename(fleet, digits) {
    let number = `${fleet.race.fleets.count(|other| other.group == fleet.group)}`;
    while number.len < digits { number = "0" + number; }
    fleet.name = `${fleet.group.description} ${number}`;
}

fn transfer_ships(from, to) {
    for ship in from.ships { ship.fleet = to; }
}
