// R cannot pay for a tick of all that is switched on.
ship.draw > ship.r
