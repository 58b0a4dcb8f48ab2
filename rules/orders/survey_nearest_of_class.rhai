// Surveys the nearest body of one of `classes`, inside the fleet's distance limit.
let bodies = survey::bodies(fleet.race).filter(|body| body.class in params.classes);
let body = survey::nearest_body(bodies, fleet, fleet);
body != () && survey::assign(fleet, "geological_survey", body)
