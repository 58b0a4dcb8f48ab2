// The fleet's Transport task is in empty space, or its target has gone.
fleet.task.action == "transport" && waypoints::partner(fleet) == ()
