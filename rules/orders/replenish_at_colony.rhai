// Takes on fuel, supplies and ordnance at the nearest colony that can both refuel and resupply.
let colony = fleet.race.populations
    .filter(|colony| colonies::refuels(colony) && colonies::resupplies(colony))
    .nearest_anywhere(fleet);
if !orders::send_or_report(fleet, rule, "refuel_and_resupply_from_colony", colony) { return false; }
fleet.enqueue("load_ordnance_from_colony", colony);
true
