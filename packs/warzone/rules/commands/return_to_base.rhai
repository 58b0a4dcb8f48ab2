// Sends a droid to the headquarters.
if trips::start(droid, "return_to_base") == () { refuse(`${droid.player} has no headquarters`); }
