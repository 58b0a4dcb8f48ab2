// Surveys the nearest body that is at least `km` from where each other surveyor with this order is working.
fn keeps_apart(other, fleet) {
    other != fleet && other.race == fleet.race && !other.ignore_standing && other.standing.some(|rule| rule.order == "survey_apart")
}

let km = params.km;
let taken = fleet.system.bodies.filter(|area| area.surveyors.some(|other| keeps_apart(other, fleet)));
let free = survey::bodies(fleet.race).filter(|body| !taken.some(|area| distance(body, area) < km));
let body = survey::nearest_body(free, fleet, fleet);
fleet.survey_area = body;
body != () && survey::assign(fleet, "geological_survey", body)
