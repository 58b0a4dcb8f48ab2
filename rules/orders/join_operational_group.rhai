// Reinforces the nearest fleet that is short of this one's class, or else starts a new group.
if fleet.ships.is_empty || !fleet.available { return false; }
let class = fleet.ships.first().class;
fleet.awaiting_class = class;
let recipient = fleet.race.fleets.filter(|other| other != fleet && groups::needs(other, class)).nearest_anywhere(fleet);

if recipient != () {
    if distance(fleet, recipient) == 0 {
        groups::transfer_ships(fleet, recipient);
        return true;
    }
    if recipient.system != fleet.system { return orders::send(fleet, "join_fleet", recipient); }
    if recipient.max_speed > settings::immobile_speed {
        fleet.log("orders_assigned", `As per standing orders ${fleet} is moving to join ${recipient}`);
        return orders::send(fleet, "join_fleet", recipient);
    }
}
if class.group != () {
    groups::assign(fleet, class.group);
    groups::rename(fleet, params.name_digits);
    end_scan();
}
false
