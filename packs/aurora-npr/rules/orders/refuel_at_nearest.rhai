// Refuels at the nearest colony or tanker that has fuel. With `or_stop`, a fleet that finds none drops its orders.
let depots = fleet.race.populations.filter(|colony| colonies::refuels(colony));
// Two tankers would pass the same fuel to and fro, so they turn to harvesters instead.
let suppliers = if tankers::has_tanker(fleet) { tankers::harvesters(fleet.race) } else { fuel::tankers(fleet) };
if fuel::fetch(fleet, depots, "refuel_from_colony", suppliers) { return true; }
if params.or_stop {
    fleet.parked.clear();
    drop_saved_queue();
    end_scan();
}
orders::no_destination(fleet, rule)
