// Assigns the ship's weapons and ECCM afresh.
weapons::assign(ship);
ship.log("weapons_assigned", `${ship} has assigned its weapons`);
