// The ship has run out of R, and has not yet restarted.
ship.shut_down
