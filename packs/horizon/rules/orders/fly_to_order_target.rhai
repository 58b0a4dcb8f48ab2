// Queues the jumps to the Order's target and a basic command there, and attends to nothing else.
if !helm::steer(ship, params.action, ship.order_target, params.range) {
    return ai::end_order(ship, "has no route for");
}
let last = ship.queue.last();
last.completes = params.completes;
combat::cease_fire(ship);
supply::pause(ship);
true
