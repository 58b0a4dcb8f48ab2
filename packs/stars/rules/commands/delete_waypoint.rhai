// Deletes a waypoint. For number 0 that cancels the task here.
delete(player::waypoint(fleet, number));
