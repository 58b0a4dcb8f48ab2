// Empties the queue, and keeps the primary order.
droid.queue.clear();
true
