// Surveys the nearest body that is at least `km` from where each other surveyor with this order is working.
let others = fleet.race.fleets.filter(|other| {
    other.survey_area != () && other != fleet && !other.ignore_standing && other.standing.some(|rule| rule.order == "survey_apart")
});
let km = params.km;
let free = survey::bodies(fleet.race).filter(|body| !others.some(|other| distance(body, other.survey_area) < km));
let body = survey::nearest_body(free, fleet, fleet);
fleet.survey_area = body;
body != () && survey::assign(fleet, "geological_survey", body)
