// Writes something, and ends the pass.
fleet.cycle_moves = true;
end_pass();
false
