// Ends an Order that has nothing left to do.
ai::end_order(ship, "has finished")
