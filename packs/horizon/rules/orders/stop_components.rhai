// Switches everything off, and keeps later rules from switching it on in this tick.
ship.running.clear();
ship.conserving = true;
true
