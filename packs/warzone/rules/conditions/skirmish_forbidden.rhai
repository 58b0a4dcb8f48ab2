// A guard that is following an enemy has since been set to hold fire or hold position.
droid.task == "skirmish" && !(droid.fire.returns_fire && droid.mobility.chases)
