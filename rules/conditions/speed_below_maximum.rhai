// The fleet is set to go slower than it could.
fleet.speed < fleet.max_speed
