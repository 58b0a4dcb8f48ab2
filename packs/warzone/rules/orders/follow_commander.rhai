// Catches up with its commander.
droid.commander != () && orders::approach(droid, "follow", droid.commander, settings::escort_distance)
