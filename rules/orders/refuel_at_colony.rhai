// Refuels at the nearest colony that can do it.
let colony = fleet.race.populations.filter(|colony| colonies::refuels(colony)).nearest_anywhere(fleet);
orders::send_or_report(fleet, rule, "refuel_from_colony", colony)
