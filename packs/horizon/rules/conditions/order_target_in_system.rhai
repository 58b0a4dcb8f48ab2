// No gate lies between the ship and its Order's target.
ship.order_target.system == ship.system
