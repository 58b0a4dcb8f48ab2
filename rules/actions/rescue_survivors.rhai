// Takes a lifepod's crew aboard the first ship.
let lifepod = order.target;
let ship = fleet.ships.first();
if ship == () { return failed(`${fleet} has no ship to take survivors aboard`); }
if !order.woken { return wait(lifepod.crew * settings::seconds_per_colonist / ship.class.handling_rate); }
ship.survivors += lifepod.crew;
delete(lifepod);
done()
