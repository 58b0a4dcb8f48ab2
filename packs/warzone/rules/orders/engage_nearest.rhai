// Takes on the nearest enemy that it can see and hit.
combat::engage(droid, combat::nearest_enemy(droid))
