// Forgets what held only for the last tick.
ship.conserving = false;
ship.obeying = false;
