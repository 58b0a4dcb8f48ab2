// Sends a droid, with any team of its own, to a point.
for unit in teams::take_command(droid) {
    orders::give(unit, "move");
    unit.enqueue("move", orders::mark(unit, x, y));
}
