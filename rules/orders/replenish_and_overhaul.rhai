// Takes on fuel, supplies and ordnance, then overhauls, at the nearest colony fit for an overhaul.
let colony = colonies::that_overhaul(fleet).filter(|colony| colony.auto_refuel).nearest_anywhere(fleet);
if !orders::send_or_report(fleet, rule, "refuel_and_resupply_from_colony", colony) { return false; }
fleet.enqueue("load_ordnance_from_colony", colony);
fleet.enqueue("begin_overhaul", colony);
true
