// Takes fuel to `colony` until it has `litres`. With little to give, the fleet first loads at the nearest other colony.
let colony = params.colony;
if !exists(colony) || !colonies::handles_fuel(colony) || fleet.route(colony) == () { return orders::no_destination(fleet, rule); }
let tanks = fleet.ships.filter(|ship| ship.class.tanker || ship.class.harvest_rate > 0).sum(|ship| ship.class.fuel_capacity);
if tanks == 0 || colony.fuel >= params.litres { return false; }

let km = depots::reserve_km(fleet, colony);
let spare = fleet.ships.sum(|ship| fuel::spare_after(ship, km));
let source = depots::source_for(fleet, colony);
if source == () && spare == 0 { return orders::no_destination(fleet, rule); }
if source != () && spare * 100 < tanks * params.load_below { orders::send(fleet, "refuel_from_colony", source); }
if !fleet.route_to(colony) { return !fleet.queue.is_empty; }
fleet.enqueue("stock_colony", colony, #{ quantity: params.litres });
orders::announce(fleet, "standing", colony);
true
