// Gives up the task here, and says why.
log(fleet, "cancelled", `${fleet} has given up its ${fleet.task.action.description} task: ${params.reason}`);
waypoints::come_back(fleet);
delete(fleet.task);
true
