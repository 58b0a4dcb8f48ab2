// Takes the Order away. The ship keeps its course.
if ship.order == () { refuse(`${ship} has no order`); }
ai::revoke_order(ship);
