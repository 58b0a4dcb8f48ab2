// Surveys a body, for the fleet's race and for each race that holds a treaty with it.
let body = order.target;
let race = fleet.race;
if !order.woken && !(race in body.surveyed_by) {
    let rate = fleet.ships.sum(|ship| ship.class.geo_survey);
    if rate == 0 { return failed(`${fleet} has no geological survey sensors`); }
    return wait(survey::points(body) / rate * settings::hour);
}
for reader in all("race").filter(|other| other == race || race in other.geo_treaties) {
    survey::record(body, reader);
}
done()
