// Takes on maintenance supplies at the nearest colony that can give them.
let colony = fleet.race.populations.filter(|colony| colonies::resupplies(colony)).nearest_anywhere(fleet);
orders::send_or_report(fleet, rule, "resupply_from_colony", colony)
