// It gives fire support, and its spotter has found, changed or lost a target.
droid.primary == "firesupport" && droid.target != teams::fire_mission(droid)
