// Orders that a rule has given are carried out once.
fleet.cycle_moves = false;
