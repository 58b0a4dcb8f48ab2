// The ship is in a station.
ship.docked
