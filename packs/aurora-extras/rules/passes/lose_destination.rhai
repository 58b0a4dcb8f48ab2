// An escort follows its convoy into another system. Any other order fails as before.
let convoy = order.target;
if order.action != "escort" || !exists(convoy) || fleet.route(convoy) == () { return previous(); }
order.target = ();
fleet.route_to(convoy);
fleet.enqueue("escort", convoy);
done()
