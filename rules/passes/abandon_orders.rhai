// A failed order takes the rest of the queue with it.
if !fleet.race.npr { fleet.log("orders_not_possible", order.failure); }
fleet.queue.clear();
