// It is not chasing its target, which is out of range or which it may no longer fire at.
droid.target != () && !combat::chasing(droid)
    && (!combat::in_range(droid, droid.target) || !droid.fire.returns_fire && droid.primary != "attack")
