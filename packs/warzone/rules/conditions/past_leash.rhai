// A guard has followed an enemy as far from its post as it may.
droid.task == "skirmish" && distance(droid, droid.spot) >= settings::defend_basedist
