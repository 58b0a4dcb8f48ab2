// Its weapon is loaded, and its target is in range.
droid.target != () && now() >= droid.reloaded_at && !droid.out_of_ammo
    && (droid.task?.may_fire ?? true) && combat::in_range(droid, droid.target)
