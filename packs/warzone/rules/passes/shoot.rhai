// Fires one round, which always hits.
combat::hit(droid.target, droid.weapon.damage, droid);
droid.reloaded_at = now() + droid.weapon.reload;
if droid.max_ammo > 0 { droid.ammo -= 1; }
