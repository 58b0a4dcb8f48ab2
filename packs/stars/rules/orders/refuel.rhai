// Fills the fleet's tanks.
fleet.fuel = fleet.tank;
true
