// A fresh hit has left it at or below its retreat level. Of the trips, only one to rearm gives way to this.
droid.hit && droid.health <= maths::share(droid.max_health, droid.retreat.percent) && (!droid.withdrawing || droid.task == "rearm")
