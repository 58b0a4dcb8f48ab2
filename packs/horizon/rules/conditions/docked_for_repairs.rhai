// The ship is in a station, and one shot outside would send it back.
ship.docked && ship.crippled
