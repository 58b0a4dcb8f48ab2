// It is idle, and an unfinished or damaged structure is near enough for its mobility.
orders::idle(droid) && work::site(droid) != ()
