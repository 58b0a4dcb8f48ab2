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

/// Gives a fleet a group, and that group's standing orders in place of its own. `()` means the Reinforcement Group.
fn assign(fleet, group) {
    fleet.group = group ?? "reinforcement";
    lists::reset(fleet, fleet.group);
}

/// Reinforces the nearest fleet that is short of this one's class, and says whether there was one.
/// If there is none, the fleet starts a new group, with its number padded to so many digits.
fn join(fleet, digits) {
    if fleet.ships.is_empty || !fleet.available { return false; }
    let class = fleet.ships.first().class;
    fleet.awaiting_class = class;
    let recipient = fleet.race.fleets.filter(|other| needs(other, class)).filter(|other| other != fleet).nearest_anywhere(fleet);

    if recipient != () {
        if distance(fleet, recipient) == 0 {
            transfer_ships(fleet, recipient);
            return true;
        }
        if recipient.system != fleet.system { return orders::send(fleet, "join_fleet", recipient); }
        if recipient.max_speed > settings::immobile_speed {
            fleet.log("orders_assigned", `As per standing orders ${fleet} is moving to join ${recipient}`);
            return orders::send(fleet, "join_fleet", recipient);
        }
    }
    if class.group != () {
        assign(fleet, class.group);
        rename(fleet, digits);
    }
    false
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
