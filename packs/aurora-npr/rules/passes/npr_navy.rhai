// The fleets that an NPR commands, and that can take orders.
fleet.npr_navy && fleet.in_service
