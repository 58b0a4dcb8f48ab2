// Empties both of a fleet's rule lists.
fleet.standing.clear();
fleet.conditional.clear();
