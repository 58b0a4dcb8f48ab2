// Uses up the waypoint that was reached, cycles the order, and says when a fleet has nothing more to do.
let target = order.target;
if target?.kind == "waypoint" && waypoints::consumed_by(target, fleet) {
    target.purpose = "marked";
}
if order.restarts_cycle {
    order.restarts_cycle = false;
    fleet.cycle_moves = true;
}
if fleet.cycle_moves { requeue(order); }

let has_standing_orders = !fleet.standing.is_empty && !fleet.ignore_standing;
if fleet.queue.len == 1 && fleet.parked.is_empty && !has_standing_orders && orders::watched(fleet) {
    fleet.log("orders_completed", `${fleet} has completed its orders`);
}
