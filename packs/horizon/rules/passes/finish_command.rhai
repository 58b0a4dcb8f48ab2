// The last basic command of an Order ends it.
if order.completes && order.target == ship.order_target { ai::end_order(ship, "has finished"); }
