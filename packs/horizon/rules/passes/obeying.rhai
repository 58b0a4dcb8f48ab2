// The ships whose profile has come to their Order in this tick.
ship.obeying && ship.thinking
