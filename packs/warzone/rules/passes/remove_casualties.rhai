// Removes what has no health left. All have fired first, so the order of ids favours no one.
for droid in all("droid").filter(|droid| droid.health == 0) { combat::destroy(droid); }
for structure in all("structure").filter(|structure| structure.health == 0) { combat::destroy(structure); }
