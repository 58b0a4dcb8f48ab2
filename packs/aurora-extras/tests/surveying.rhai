// `survey_apart`, with two surveyors that start side by side.

fn surveyors(km) {
    let fleets = [given::fleet_of(#{ geo_survey: 1 }), given::other_fleet("Second", "Home", 0, #{ geo_survey: 1 }, #{})];
    for fleet in fleets { player::standing(fleet, "survey_apart", #{ km: km }); }
    given::body("East 1", "Home", 10e6, #{});
    given::body("East 2", "Home", 11e6, #{});
    given::body("West 1", "Home", -20e6, #{});
    given::body("West 2", "Home", -21e6, #{});
    fleets
}

fn cases_the_second_keeps_its_distance() {
    #{
        "exactly far enough": [1e6, ["geological_survey East 2"]],
        "a km too near": [1e6 + 1, ["geological_survey West 1"]],
        "all too near": [32e6, []],
    }
}

fn test_the_second_keeps_its_distance(km, queue) {
    let fleets = surveyors(km);
    run_pass("standing");
    assert_eq(fleets.map(|fleet| then::queue(fleet)), [["geological_survey East 1"], queue]);
}

fn test_each_finishes_its_own_area() {
    let fleets = surveyors(5e6);
    advance("3d");
    assert_eq(fleets.map(|fleet| fleet.x), [11e6, -21e6]);
    assert(all("body").all(|body| body.surveyed_by.len == 1));
    assert_eq(fleets.map(|fleet| fleet.survey_area), [(), ()]);
}

fn cases_an_area_is_kept_only_while_its_surveyor_is_on_the_job() {
    [["away", "West 1"], ["rule deleted", "East 1"], ["rules ignored", "East 1"]]
}

fn test_an_area_is_kept_only_while_its_surveyor_is_on_the_job(change, target) {
    let fleets = surveyors(5e6);
    let first = fleets[0];
    run_pass("standing");
    for fleet in fleets { fleet.queue.clear(); }
    first.enqueue("move_to_location", get("jump_point", "to Near"));
    if change == "rule deleted" { first.standing.clear(); }
    if change == "rules ignored" { first.ignore_standing = true; }
    run_pass("standing");
    assert_eq(fleets[1].queue[0].target.name, target);
}
