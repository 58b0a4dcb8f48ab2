// A failed basic command takes the rest of the queue with it. An Order plans again, unless this was its last.
if order.completes && order.target == ship.order_target && order.target.system == ship.system {
    ai::end_order(ship, "cannot finish");
}
ship.queue.clear();
