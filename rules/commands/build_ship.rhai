// Launches a ship at a colony, in a fleet of its own. An NPR's at once looks for a group to join.
let fleet = fleets::form(colony.race, name, colony.body);
let ship = fleets::launch(fleet, class, name);
if fleet.race.npr { groups::join(fleet, get("orders", "join_operational_group").params.name_digits); }
ship
