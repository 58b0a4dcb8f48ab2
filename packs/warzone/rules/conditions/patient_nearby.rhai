// It is idle, and a damaged unit is near enough for its mobility.
orders::idle(droid) && work::patient(droid) != ()
