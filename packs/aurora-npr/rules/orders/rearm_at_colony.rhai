// Loads ordnance at the nearest colony that has some.
let colony = fleet.race.populations.filter(|colony| colony.ordnance > 0).nearest_anywhere(fleet);
orders::send_or_report(fleet, rule, "load_ordnance_from_colony", colony)
