// Lands, if the fleet's ships have just one assigned mothership between them and it is in the system.
let assigned = fleet.ships.filter(|ship| ship.assigned_mothership != ());
let mothership = assigned.first()?.assigned_mothership;
if mothership == () || assigned.some(|ship| ship.assigned_mothership != mothership) { return false; }
if mothership.fleet == fleet || mothership.fleet.system != fleet.system { return false; }
orders::send_or_report(fleet, rule, "land_on_assigned_mothership_squadron", mothership.fleet)
