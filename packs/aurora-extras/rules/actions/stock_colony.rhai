// Brings a colony's fuel up to the order's `quantity`, from what the fleet can spare and still get back to load.
let colony = order.target;
let km = depots::reserve_km(fleet, colony);
let left = max(0.0, min(order.quantity - colony.fuel, fleet.ships.sum(|ship| fuel::spare_after(ship, km))));
if !order.woken { return wait(stores::seconds(fleet, "fuel", left)); }
for ship in fleet.ships {
    let litres = min(left, fuel::spare_after(ship, km));
    ship.fuel -= litres;
    colony.fuel += litres;
    left -= litres;
}
done()
