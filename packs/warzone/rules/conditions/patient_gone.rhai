// The unit that it set out to repair is now further off than it looks for work.
let order = droid.queue.first();
order?.action == "repair_droid" && exists(order.target) && distance(droid, order.target) > work::reach(droid) + settings::reach_tolerance
