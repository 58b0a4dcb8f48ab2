// Surveys up to `count` bodies inside the distance limit, each the nearest to the one before.
let bodies = survey::bodies(fleet.race);
let from = fleet;
for attempt in 0..params.count {
    let body = survey::nearest_body(bodies, fleet, from);
    if body != () {
        survey::assign(fleet, "geological_survey", body);
        from = body;
        continue;
    }
    let notes = systems::take_notes(fleet.race, fleet.system);
    notes.geo_default_done = true;
    // An NPR that finds nothing at all spends its other attempts with a wider limit.
    if !(attempt == 0 && params.npr_widens && survey::widen(fleet)) { break; }
}
from != fleet
