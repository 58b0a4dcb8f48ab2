// Goes to the colony that is easiest to terraform, in the nearest system that has one worth it.
let colonies = fleet.race.populations
    .filter(|colony| colony.colony_cost > 0 && colony.worst_colony_cost < params.worst_cost_below);
let nearest = colonies.nearest_anywhere(fleet);
if nearest == () { return orders::no_destination(fleet, rule); }
orders::send(fleet, "move_to_location", colonies.within(nearest.system).min_by(|colony| colony.worst_colony_cost))
