// Gives an Order in place of any other, and turns the A.I. to level 2.
if !(target.kind in order.targets) || target == ship { refuse(`${target} cannot be the target of the ${order.description} order`); }
if order.hostile { checks::may_attack(ship, target); }
ai::revoke_order(ship);
ship.order = order;
ship.order_target = target;
ai::take_over(ship);
