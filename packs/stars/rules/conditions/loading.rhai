// The fleet's task has cargo to load, and something to load it from.
fleet.task.action == "transport" && !fleet.task.load.is_empty && waypoints::partner(fleet) != ()
