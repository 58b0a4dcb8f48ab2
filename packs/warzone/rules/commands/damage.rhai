// Hits a droid as a shot would.
if attacker?.player == droid.player { refuse(`${attacker} is not an enemy`); }
combat::hit(droid, amount, attacker);
if droid.health == 0 { combat::destroy(droid); }
