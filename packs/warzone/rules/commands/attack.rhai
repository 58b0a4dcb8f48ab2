// Orders a droid, with any team of its own, to attack an enemy droid or structure.
if droid.weapon == () { refuse(`${droid} has no weapon`); }
if !(target.kind in ["droid", "structure"]) || target.player == droid.player { refuse(`${target} is not an enemy`); }
for unit in teams::take_command(droid) { combat::attack(unit, target); }
for member in droid.team { member.struck = (); }
