// Surveys up to `count` survey locations, each the nearest to the one before.
let locations = survey::locations(fleet.race);
let from = fleet;
for attempt in 0..params.count {
    let location = locations.nearest(fleet, from);
    if location == () { break; }
    survey::assign(fleet, "gravitational_survey", location);
    from = location;
}
// No limit applies to locations, so this only helps later searches for bodies.
if from == fleet && params.npr_widens { survey::widen(fleet); }
from != fleet
