// Removes the fleet's wrecked ships, and the fleet if none is left.
combat::lose_wrecks(fleet);
true
