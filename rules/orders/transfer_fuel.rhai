// Gives spare fuel to the nearest colony in the system that can take it. With `and_return`, comes back.
let colony = fleet.race.populations.filter(|colony| colonies::handles_fuel(colony)).nearest(fleet);
if colony == () { return false; }
orders::announce(fleet, "conditional", colony);
orders::send(fleet, "transfer_fuel_to_colony", colony);
if params.and_return {
    let start = fleet.system.bodies.find(|body| distance(body, fleet) == 0)
        ?? waypoints::get_or_create(fleet.race, "temporary", fleet, `${fleet} Return Point`, ());
    orders::send(fleet, "move_to_location", start);
}
true
