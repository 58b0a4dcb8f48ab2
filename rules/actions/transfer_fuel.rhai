// Gives a colony the fuel that the fleet's tankers and harvesters can spare, less what they need
// for the rest of their orders in the system.
let onward = fleet.queue_end();
let km = if onward.system == fleet.system { distance(fleet, onward) * params.margin } else { 0.0 };
if !order.woken { return wait(stores::seconds(fleet, "fuel", fleet.ships.sum(|ship| fuel::spare_after(ship, km)))); }
for ship in fleet.ships {
    let litres = fuel::spare_after(ship, km);
    ship.fuel -= litres;
    order.target.fuel += litres;
}
done()
