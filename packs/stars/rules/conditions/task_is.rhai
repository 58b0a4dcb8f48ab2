// The fleet is at a waypoint with this task.
fleet.task != () && fleet.task.action == params.task
