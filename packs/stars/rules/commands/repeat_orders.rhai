// Sets whether the fleet goes round its waypoints again.
fleet.repeat_orders = value;
