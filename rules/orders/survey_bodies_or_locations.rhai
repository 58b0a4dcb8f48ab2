// Surveys up to `count` bodies or survey locations, each the nearest to the one before.
let from = fleet;
for attempt in 0..params.count {
    let body = survey::nearest_body(survey::bodies(fleet.race), fleet, from);
    let location = survey::locations(fleet.race).nearest(fleet, from);
    if location != () && (body == () || fleet.travel_distance(from, location) < fleet.travel_distance(from, body)) {
        survey::assign(fleet, "gravitational_survey", location);
        from = location;
    } else if body != () {
        survey::assign(fleet, "geological_survey", body);
        from = body;
    } else {
        break;
    }
}
from != fleet
