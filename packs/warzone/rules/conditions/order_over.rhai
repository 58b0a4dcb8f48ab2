// Nothing is left of its primary order: no step, no ordered target, and no spotter to support.
!droid.primary.idle && droid.queue.is_empty && droid.primary != orders::resting(droid)
    && (droid.primary != "attack" || droid.target == ())
