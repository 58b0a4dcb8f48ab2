// Hands every ship to the target fleet, after which this one is gone.
if order.target == fleet { return failed(`${fleet} cannot join itself`); }
groups::transfer_ships(fleet, order.target);
delete(fleet);
done()
