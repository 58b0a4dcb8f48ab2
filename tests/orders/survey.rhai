// The survey orders. None looks beyond its system, but for the two that only move the fleet.

fn one_of_each() {
    given::body("Comet", "Home", 1e6, #{ class: "comet" });
    given::body("Asteroid", "Home", 2e6, #{ class: "asteroid" });
    given::body("Moon", "Home", 3e6, #{ class: "moon" });
    given::body("Planet", "Home", 4e6, #{ class: "planet" });
}

fn test_1_2_3_4_9_pick_the_nearest_of_their_class() {
    for row in [[1, "Asteroid"], [2, "Moon"], [3, "Planet"], [4, "Comet"], [9, "Moon"]] {
        let fleet = given::fleet();
        given::body("Elsewhere", "Near", 1, #{ class: row[1].to_lower() });
        assert_eq(then::plan(fleet, row[0]), []);
        one_of_each();
        assert_eq(then::plan(fleet, row[0]), [`geological_survey ${row[1]}`]);
    }
}

fn test_9_takes_a_planet_when_that_is_nearer() {
    let fleet = given::fleet();
    one_of_each();
    fleet.x = 5e6;
    assert_eq(then::plan(fleet, 9), ["geological_survey Planet"]);
}

fn test_13_and_49_chain_from_each_body_to_the_next() {
    for row in [[13, 5], [49, 30]] {
        let fleet = given::fleet();
        given::body("Elsewhere", "Near", 1, #{});
        assert_eq(then::plan(fleet, row[0]), []);
        given::body("Behind", "Home", -15, #{});
        let expected = [];
        for index in 1..=31 {
            given::body(`${index}`, "Home", index * 10, #{});
            if index <= row[1] { expected.push(`geological_survey ${index}`); }
        }
        assert_eq(then::plan(fleet, row[0]), expected);
    }
}

fn test_a_short_chain_still_keeps_its_changes() {
    let fleet = given::fleet();
    given::body("Only", "Home", 1, #{});
    fleet.cycle_moves = true;
    assert_eq(then::plan(fleet, 13), ["geological_survey Only"]);
    assert(fired()[0].kept);
    assert(!fleet.cycle_moves);
}

fn test_fixed_surveyed_banned_and_claimed_bodies_are_passed_over() {
    let fleet = given::fleet();
    given::body("Fixed", "Home", 1, #{ fixed: true });
    given::body("Surveyed", "Home", 2, #{ surveyed_by: ["Terrans"] });
    given::body("Banned", "Home", 3, #{ banned_by: ["Terrans"] });
    given::claim("Terrans", "geological_survey", given::body("Claimed", "Home", 4, #{}));
    let free = given::body("Free", "Home", 5, #{ surveyed_by: ["Rivals"], banned_by: ["Rivals"] });
    given::claim("Terrans", "move_to_location", free);
    assert_eq(then::plan(fleet, 4), ["geological_survey Free"]);
}

fn test_only_a_treaty_partners_claim_counts() {
    let fleet = given::fleet();
    given::claim("Rivals", "geological_survey", given::body("Shared", "Home", 1, #{}));
    given::body("Other", "Home", 2, #{});
    assert_eq(then::plan(fleet, 4), ["geological_survey Shared"]);
    fleet.race.geo_treaties = ["Rivals"];
    assert_eq(then::plan(fleet, 4), ["geological_survey Other"]);
}

fn test_two_fleets_in_one_pass_take_different_bodies() {
    let fleet = given::fleet();
    let second = given::other_fleet("Second", "Home", 0, #{}, #{});
    second.standing = [#{ order: 4 }];
    given::body("A", "Home", 5, #{});
    given::body("B", "Home", -5, #{});
    assert_eq(then::plan(fleet, 4), ["geological_survey A"]);
    assert_eq(then::queue(second), ["geological_survey B"]);
}

fn test_the_distance_limit_is_strict() {
    let fleet = given::fleet();
    let body = given::body("Edge", "Home", 10_000_000_000, #{});
    for order in [3, 4, 9, 13, 49, 52] { assert_eq(then::plan(fleet, order), []); }
    assert_eq(fleet.max_order_distance, 0);
    body.x -= 1;
    assert_eq(then::plan(fleet, 4).len, 1);
    fleet.max_order_distance = 5e9;
    assert_eq(then::plan(fleet, 4), []);
    fleet.max_order_distance = 2e10;
    body.x = 1.9e10;
    assert_eq(then::plan(fleet, 4).len, 1);
}

fn test_only_4_13_and_49_mark_the_system_done() {
    for order in [1, 2, 3, 4, 5, 9, 13, 14, 49, 52] {
        let fleet = given::fleet();
        then::plan(fleet, order);
        assert_eq(systems::notes(fleet.race, fleet.system)?.geo_default_done ?? false, order in [4, 13, 49]);
    }
}

fn test_an_npr_widens_one_step_a_pass_with_13_14_and_49() {
    for order in [1, 4, 5, 13, 14, 49, 52] {
        let fleet = given::fleet();
        fleet.race = "Swarm";
        let limits = [];
        for pass in 0..3 {
            then::plan(fleet, order);
            limits.push(fleet.max_order_distance);
        }
        assert_eq(limits, if order in [13, 14, 49] { [12e9, 15e9, 15e9] } else { [0, 0, 0] });
    }
}

fn test_an_npr_does_not_widen_after_a_first_hit() {
    let fleet = given::fleet();
    fleet.race = "Swarm";
    given::body("Close", "Home", 1, #{});
    given::body("Remote", "Home", 11e9, #{});
    given::location("Location", "Home", 1);
    assert_eq(then::plan(fleet, 13), ["geological_survey Close"]);
    assert_eq(then::plan(fleet, 14), ["gravitational_survey Location"]);
    assert_eq(fleet.max_order_distance, 0);
}

fn test_work_marks_only_an_npr_fleet_as_redeployed() {
    let fleet = given::fleet();
    given::body("Body", "Home", 1, #{});
    then::plan(fleet, 13);
    assert(!fleet.redeployed);
    fleet.race = "Swarm";
    then::plan(fleet, 14);
    assert(!fleet.redeployed);
    then::plan(fleet, 13);
    assert(fleet.redeployed);
}

fn test_5_takes_the_nearest_available_location_at_any_distance() {
    let fleet = given::fleet();
    given::location("Elsewhere", "Near", 1);
    given::location("Surveyed", "Home", 1).surveyed_by.push("Terrans");
    given::claim("Terrans", "gravitational_survey", given::location("Claimed", "Home", 2));
    assert_eq(then::plan(fleet, 5), []);
    given::location("Farther", "Home", 9e10);
    given::claim("Rivals", "gravitational_survey", given::location("Remote", "Home", 8e10));
    assert_eq(then::plan(fleet, 5), ["gravitational_survey Remote"]);
}

fn test_14_chains_three_locations() {
    let fleet = given::fleet();
    given::location("Elsewhere", "Near", 1);
    assert_eq(then::plan(fleet, 14), []);
    for x in [10, -15, 20, 30, 40] { given::location(`${x}`, "Home", x); }
    assert_eq(then::plan(fleet, 14), ["gravitational_survey 10", "gravitational_survey 20", "gravitational_survey 30"]);
}

fn test_52_takes_a_location_only_when_it_is_strictly_nearer() {
    let fleet = given::fleet();
    given::location("Elsewhere", "Near", 1);
    given::body("Elsewhere", "Near", 1, #{});
    assert_eq(then::plan(fleet, 52), []);
    given::location("Tied", "Home", -10);
    assert_eq(then::plan(fleet, 52), ["gravitational_survey Tied"]);
    given::body("First", "Home", 10, #{});
    given::location("Second", "Home", 15);
    given::body("Third", "Home", 21, #{});
    assert_eq(then::plan(fleet, 52), ["geological_survey First", "gravitational_survey Second", "geological_survey Third"]);
}

fn test_6_routes_to_the_nearest_other_system_with_bodies_left() {
    let fleet = given::fleet();
    given::body("Here", "Home", 1, #{});
    given::body("Fixed", "Near", 1, #{ fixed: true });
    given::body("Banned", "Near", 1, #{ banned_by: ["Terrans"] });
    given::body("Surveyed", "Near", 1, #{ surveyed_by: ["Terrans"] });
    assert_eq(then::plan(fleet, 6), []);
    then::logged("Fleet is unable to carry out its standing order (MV: Geosurvey System) as there is no suitable destination");
    given::body("Beyond", "Far", 1, #{});
    assert_eq(then::plan(fleet, 6), then::in_near(["standard_transit to Far"]));
    given::body("Next door", "Near", 1, #{});
    given::notes("Rivals", "Near", #{ geo_default_done: true });
    assert_eq(then::plan(fleet, 6), then::in_near([]));
    given::notes("Terrans", "Near", #{ geo_default_done: true });
    assert_eq(then::plan(fleet, 6), then::in_near(["standard_transit to Far"]));
}

fn test_10_routes_to_the_nearest_other_system_with_locations_left() {
    let fleet = given::fleet();
    given::location("Here", "Home", 1);
    given::location("Surveyed", "Near", 1).surveyed_by.push("Terrans");
    assert_eq(then::plan(fleet, 10), []);
    assert_eq(then::no_destinations(), 1);
    given::location("Beyond", "Far", 1);
    assert_eq(then::plan(fleet, 10), then::in_near(["standard_transit to Far"]));
    given::location("Next door", "Near", 1);
    assert_eq(then::plan(fleet, 10), then::in_near([]));
}

fn test_every_survey_order_that_finds_work_redeploys_an_npr() {
    for order in [1, 2, 3, 4, 5, 9, 13, 14, 49, 52] {
        let fleet = given::fleet();
        fleet.race = "Swarm";
        one_of_each();
        given::location("Location", "Home", 1);
        then::plan(fleet, order);
        assert(fleet.redeployed, `order ${order}`);
    }
}

fn test_a_limit_that_14_has_widened_stays_for_later_body_searches() {
    let fleet = given::fleet();
    fleet.race = "Swarm";
    given::body("Remote", "Home", 11e9, #{});
    assert_eq(then::plan(fleet, 3), []);
    then::plan(fleet, 14);
    assert_eq([then::plan(fleet, 3), fleet.max_order_distance], [["geological_survey Remote"], 12e9]);
}

fn test_52_searches_on_from_a_location() {
    let fleet = given::fleet();
    given::location("Location", "Home", 100);
    given::body("Behind", "Home", -150, #{});
    given::body("Beyond", "Home", 200, #{});
    assert_eq(then::plan(fleet, 52), ["gravitational_survey Location", "geological_survey Beyond", "geological_survey Behind"]);
}

fn test_a_radius_of_one_kilometre_is_not_the_default() {
    let fleet = given::fleet();
    given::body("Body", "Home", 2, #{});
    command("set_survey_radius", #{ fleet: fleet, km: "1" });
    assert_eq(then::plan(fleet, 4), []);
}

/// A race and its fleet's limit; then whether there is a step to take, and the limit after it.
fn cases_widening() {
    #{
        "the default": ["Swarm", 0, true, 12e9],
        "the expanded radius": ["Swarm", 12e9, true, 15e9],
        "the maximum": ["Swarm", 15e9, false, 15e9],
        "a limit of its own": ["Swarm", 5e9, false, 5e9],
        "a player": ["Terrans", 0, false, 0],
    }
}

fn test_widening(race, limit, widened, after) {
    let fleet = given::fleet();
    fleet.race = race;
    fleet.max_order_distance = limit;
    assert_eq([survey::widen(fleet), fleet.max_order_distance], [widened, after]);
}
