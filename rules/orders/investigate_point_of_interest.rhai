// Visits the nearest urgent point of interest, or failing that an ordinary one, that no fleet of the race is bound for.
let race = fleet.race;
for purpose in ["urgent_poi", "poi"] {
    let waypoint = waypoints::unowned(race, purpose)
        .filter(|waypoint| !orders::claimed(waypoint, "move_to_location", race))
        .nearest_anywhere(fleet);
    if waypoint != () { return orders::send(fleet, "move_to_location", waypoint); }
}
orders::no_destination(fleet, rule)
