// Gives a colony the fuel that the fleet carries as cargo, up to the surplus level.
let colony = order.target;
let cargo = tankers::cargo(fleet);
let litres = min(cargo, settings::colony_fuel_surplus - colony.fuel);
if litres <= 0 { return done(); }
if !order.woken { return wait(stores::seconds(fleet, "fuel", litres)); }
fleet.ships.update("fuel", |ship| max(0.0, ship.fuel - tankers::cargo_of(ship) * litres / cargo));
colony.fuel += litres;
done()
