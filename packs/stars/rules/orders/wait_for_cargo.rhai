// Keeps waypoint zero, so that the fleet stays and tries again in the next load phase.
log(fleet, "waiting", `${fleet} is waiting for cargo`);
true
