// Empties the queue for good, without counting as a diversion.
fleet.queue.clear();
fleet.parked.clear();
drop_saved_queue();
false
