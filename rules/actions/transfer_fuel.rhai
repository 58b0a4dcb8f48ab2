// Gives a colony all the fuel that the fleet's tankers and harvesters can spare.
let amount = stores::spare(fleet, "fuel");
if !order.woken { return wait(stores::seconds(fleet, "fuel", amount)); }
stores::draw(fleet, "fuel", amount);
order.target.fuel += amount;
done()
