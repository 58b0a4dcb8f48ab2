// The game's ten defects, reproduced. `aurora` has a test of the same number for each.

fn test_defect_01_loading_drops_fleet_waypoints_and_no_others() {
    let fleet = defects::thirsty_fleet();
    let picket = given::waypoint("Picket", "Home", 9, "normal");
    run_pass("conditional");
    assert_eq(fleet.waypoints.len, 1);
    reload();
    assert_eq([all("waypoint"), then::plan(fleet, 54)], [[picket], []]);
}

fn test_defect_01_an_order_to_a_dropped_waypoint_clears_the_queue() {
    load("fleet-waypoint");
    let fleet = get("fleet", "Fleet");
    assert_eq(fleet.queue.len, 1);
    advance("1h");
    assert_eq([fleet.queue.len, then::texts()], [0, ["Destination of Fleet cannot be found. Please issue new orders"]]);
}

fn test_defect_02_a_diverted_fleet_is_diverted_again_after_loading() {
    let fleet = defects::thirsty_fleet();
    advance("2d");
    assert_eq([fleet.diverted, fired().len], [true, 1]);
    reload();
    assert(!fleet.diverted);
    advance("1d");
    assert_eq(fired().len, 2);
}

fn test_defect_02_diversion_state_in_a_file_is_ignored() {
    load("fleet-waypoint");
    assert(!get("fleet", "Fleet").diverted);
}

fn test_defect_02_harvesters_are_refreshed_at_once_after_loading() {
    let fleet = defects::settled_harvester();
    advance("1d");
    assert(fleet.standing.is_empty);
    reload();
    advance("1d");
    assert_eq(then::rules(fleet.standing), [[1, 30]]);
}

fn test_defect_03_an_error_ends_the_pass() {
    for pass in ["standing", "conditional"] {
        defects::faulty_fleet();
        let later = defects::witness();
        run_pass(pass);
        assert_eq([faults().len, later.shields_on], [1, false]);
    }
}

fn test_defect_03_a_missing_action_ends_every_conditional_pass() {
    load("unknown-rules");
    let later = create("fleet", #{ race: "Terrans", system: "Home", conditional: [#{ when: "fuel_10", order: 35 }] });
    let ship = given::add_ship(later, #{ fuel_capacity: 1 }, #{});
    for pass in 0..2 {
        run_pass("conditional");
        assert_eq([faults().map(|fault| "Function #1522" in fault), ship.shields_on], [[true], false]);
        reload();
    }
    command("delete_all", #{ fleet: "Lacks an action" });
    run_pass("conditional");
    assert_eq([ship.shields_on, holds(later, "none")], [true, false]);
}

fn test_defect_04_a_change_of_group_ends_the_standing_pass() {
    let fleet = defects::unwanted_recruit();
    let later = defects::witness();
    run_pass("standing");
    assert_eq([fleet.name, fleet.group, then::rules(fleet.standing)], ["Patrol Group 001", "patrol", [[1, 46], [2, 47]]]);
    assert_eq([later.shields_on, exists(lookup("fleet", "Empty"))], [false, true]);
    assert_eq(then::texts().map(|text| text.starts_with("Function #3988")), [true]);
    run_pass("standing");
    assert_eq([later.shields_on, exists(lookup("fleet", "Empty"))], [true, false]);
}

fn test_defect_04_leaves_the_conditional_pass_alone() {
    let fleet = defects::unwanted_recruit();
    fleet.conditional = [#{ when: "fuel_50", order: 48 }];
    let later = defects::witness();
    run_pass("conditional");
    assert_eq([fleet.group, later.shields_on], ["patrol", true]);
}

fn test_defect_05_loading_skips_unknown_rules() {
    load("unknown-rules");
    let fleet = get("fleet", "Skips");
    assert_eq([then::rules(fleet.standing), then::rules(fleet.conditional)], [[[2, 35]], [[2, 39]]]);
}

fn test_defect_05_an_unknown_order_ends_the_loading_of_templates() {
    load("unknown-rules");
    let entries = all("template").map(|template| then::rules(template.standing) + then::rules(template.conditional));
    assert_eq(entries, [[[1, 4], [1, 33]], [[1, 1]], []]);
}

fn test_defect_05_a_duplicate_priority_ends_that_table_only() {
    load("duplicate-priority");
    assert_eq(all("fleet").map(|fleet| then::rules(fleet.standing)), [[[1, 1], [2, 2]], [[2, 3]], []]);
    assert_eq(then::rules(get("fleet", 3).conditional), [[1, 33]]);
}

fn test_defect_06_the_second_fleet_at_a_spot_cannot_return() {
    let plans = defects::twins().map(|fleet| then::plan(fleet, 54));
    assert_eq([plans, all("waypoint").len], [[["move_to_location Fleet Waypoint"], []], 1]);
}

fn test_defect_07_clear_order_list_is_undone_by_the_restore() {
    let fleet = defects::thirsty_fleet();
    fleet.conditional[0].order = "clear_orders";
    run_pass("conditional");
    assert_eq([then::queue(fleet), fleet.diverted, fired().len], [["move_to_location Away"], false, 1]);
}

fn test_defect_08_moves_misplace_rules_in_a_list_that_starts_above_one() {
    // The game's X, Y and Z are the orders 1, 2 and 3.
    assert_eq(defects::after_move("move_up", 3), [[1, 2], [2, 1], [3, 3]]);
    assert_eq(defects::after_move("move_up", 5), [[1, 1], [2, 2], [4, 3]]);
    assert_eq(defects::after_move("move_up", 4), [[1, 1], [2, 3], [3, 2]]);
    assert_eq(defects::after_move("move_down", 3), [[1, 2], [2, 3], [4, 1]]);
    assert_eq(defects::after_move("move_down", 5), [[3, 1], [4, 2], [5, 3]]);
}

fn test_defect_08_leaves_a_list_that_starts_at_one_alone() {
    let fleet = given::fleet_with_rules();
    command("move_up", #{ fleet: fleet, priority: 1 });
    then::has_the_given_rules(fleet);
    command("move_up", #{ fleet: fleet, priority: 2 });
    assert_eq(then::rules(fleet.standing), [[1, 6], [2, 4]]);
}

fn test_defect_09_the_distance_box_has_the_games_messages() {
    let fleet = given::fleet();
    fleet.max_order_distance = 5;
    assert_eq(refusal("set_survey_radius", #{ fleet: fleet, km: "far" }), "Cannot Parse Prize Chance Value");
    assert_eq(fleet.max_order_distance, 5);
    assert_eq(command("set_survey_radius", #{ fleet: fleet, km: "-1" }), "Distance cannot be negtive");
    assert_eq(fleet.max_order_distance, 0);
}

fn test_defect_10_a_ship_without_tanks_or_stores_meets_every_such_condition() {
    assert_eq(defects::conditions_met_by_a_barge(), [1, 2, 3, 7, 8, 10, 11, 12, 14]);
}
