// Fights back against whoever has just hit it.
combat::engage(droid, droid.attacker)
