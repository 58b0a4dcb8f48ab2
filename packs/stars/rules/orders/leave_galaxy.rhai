// Takes the trader off the map.
log(trader, "trader", `${trader} has left the galaxy`);
waypoints::vanish(trader);
true
