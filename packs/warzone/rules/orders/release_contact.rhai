// Ends the tower's lock.
structure.target = ();
true
