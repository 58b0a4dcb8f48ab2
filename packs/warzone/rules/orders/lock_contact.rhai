// Locks on to the nearest visible enemy, which keeps it visible and gives it to the tower's fire support.
structure.target = sight::contact(structure);
if structure.target == () { return false; }
structure.log("enemy_detected", `${structure} has detected ${structure.target}`);
true
