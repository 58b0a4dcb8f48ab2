// The ship has been given an Order.
ship.order != ()
