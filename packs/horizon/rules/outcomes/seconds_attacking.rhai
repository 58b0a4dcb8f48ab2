// A weapon of the ship is on, and has a target.
ship.attacking
