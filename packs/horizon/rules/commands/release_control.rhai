// The player stops flying a ship, and the A.I. takes over its fleet.
ai::release(player);
