// Fills the fleet from what a colony has above the surplus level.
let litres = min(tankers::surplus(order.target), stores::space(fleet, "fuel"));
if !order.woken { return wait(stores::seconds(fleet, "fuel", litres)); }
order.target.fuel -= stores::fill(fleet, "fuel", litres);
done()
