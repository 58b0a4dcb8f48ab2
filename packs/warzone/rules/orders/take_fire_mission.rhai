// Takes its spotter's target, or drops its own if there is none. Artillery fires from where it is; a VTOL flies there.
let target = teams::fire_mission(droid);
orders::give(droid, "firesupport");
droid.target = target;
if target == () { return true; }
if droid.role.flies { combat::chase(droid, "attack", target); }
droid.log("engaging", `${droid} is attacking ${target} for ${teams::spotter(droid)}`);
true
