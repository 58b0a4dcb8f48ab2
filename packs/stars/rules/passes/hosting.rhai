// The fleet stands for all those at its position.
fleet.host == fleet
