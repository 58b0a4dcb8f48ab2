// The fleet's task has a cargo that is not yet unloaded.
fleet.task.unload.some(|cargo| waypoints::owes(fleet.task, cargo))
