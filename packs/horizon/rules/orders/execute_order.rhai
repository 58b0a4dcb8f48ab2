// Hands the ship over to its Order's own rules, which the next step runs.
ship.obeying = true;
true
