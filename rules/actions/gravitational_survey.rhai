// Surveys a survey location.
let location = order.target;
if !order.woken && !(fleet.race in location.surveyed_by) {
    let rate = fleet.ships.sum(|ship| ship.class.grav_survey);
    if rate == 0 { return failed(`${fleet} has no gravitational survey sensors`); }
    return wait(location.points / rate * settings::hour);
}
survey::record(location, fleet.race);
done()
