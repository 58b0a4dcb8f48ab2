// It may open fire, and can see an enemy within its weapon's range.
combat::opens_fire(droid) && combat::ready(droid) && combat::nearest_enemy(droid) != ()
