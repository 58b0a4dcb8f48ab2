// Waits for the station to finish its work, and then moves on.
if droid.damaged { return wait(settings::work_interval); }
trips::leave(droid, order.target, order.with_team);
done()
