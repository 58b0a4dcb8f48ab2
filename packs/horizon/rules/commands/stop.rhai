// Stops the ship where it is.
ship.queue.clear();
