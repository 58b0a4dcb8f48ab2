// Puts a waypoint on a body or at a point, or gives the one of that purpose that is already there.
if purpose == "named" && name == "" { refuse("A named waypoint needs a name"); }
if (purpose == "fleet") != (fleet != ()) { refuse("A fleet waypoint needs a fleet, and no other takes one"); }
if fleet != () && fleet.race != race { refuse(`${fleet} is not a fleet of ${race}`); }
let spot = window::spot(system ?? body?.system, body, x, y);
if fleet != () { return waypoints::mark_at(fleet, spot); }
waypoints::get_or_create(race, if purpose == "named" { "normal" } else { purpose }, spot, name, ())
