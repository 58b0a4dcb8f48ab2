// Ends the orders of a droid and of any team of its own.
for unit in teams::take_command(droid) { orders::stand_down(unit); }
