// The ship is already in the station that its Order names.
ship.docked_at == ship.order_target
