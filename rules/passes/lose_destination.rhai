// An order fails when its target is gone, or is not in the fleet's system.
failed(`Destination of ${fleet} cannot be found. Please issue new orders`)
