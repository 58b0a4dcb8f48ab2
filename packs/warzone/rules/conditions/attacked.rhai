// An enemy has just hit it, and it may return fire.
droid.attacker != () && droid.fire.returns_fire && combat::ready(droid)
