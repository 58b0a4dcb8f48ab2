// An enemy has just hit one of its team, and it may return fire.
teams::leader(droid)?.team_attacker != () && droid.fire.returns_fire && combat::ready(droid)
