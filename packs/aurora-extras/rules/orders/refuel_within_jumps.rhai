// Refuels at the nearest colony that can do it, if that is no more than `jumps` transits away.
let colony = depots::of(fleet.race).nearest_anywhere(fleet);
if colony == () || fleet.route(colony).transits > params.jumps { return orders::no_destination(fleet, rule); }
orders::send_or_report(fleet, rule, "refuel_from_colony", colony)
