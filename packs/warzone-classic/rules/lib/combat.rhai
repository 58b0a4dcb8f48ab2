// WZ-64: a roused guard on return fire opens fire as if it were at will.
fn opens_fire(droid) {
    previous::opens_fire(droid) || droid.roused && droid.fire.returns_fire && droid.mobility.leashed
}
