// It has nothing to do, and its commander has come to rest far away.
droid.commander != () && droid.queue.is_empty && droid.target == () && droid.commander.queue.is_empty
    && distance(droid, droid.commander) > settings::stray_distance
