// Drops everything for a trip to a station or a pad, or to base if there is none.
trips::start(droid, params.trip) != ()
