// Jumps to another Lagrange point of the same system.
if order.exit?.system != fleet.system { return failed(`${fleet} has no Lagrange point to jump to`); }
fleet.put_at(order.exit);
done()
