// Goes back to the jump point by which the fleet came into the system.
let point = fleet.entry_point;
if point?.system != fleet.system {
    fleet.log("orders_not_possible", `${fleet} has a standing order to return to its entry jump point. However, the entry jump point is not known`);
    return false;
}
distance(fleet, point) > 0 && orders::send_or_report(fleet, rule, "move_to_location", point)
