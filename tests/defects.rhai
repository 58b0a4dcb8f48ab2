// The game's ten defects, mended. `aurora-classic` has a test of the same number for each.

fn test_defect_01_a_fleet_waypoint_survives_loading() {
    let fleet = defects::thirsty_fleet();
    run_pass("conditional");
    reload();
    assert_eq(then::plan(fleet, 54), ["move_to_location Fleet Waypoint"]);
}

fn test_defect_02_a_diversion_survives_loading() {
    let fleet = defects::thirsty_fleet();
    advance("1d");
    reload();
    advance("1d");
    assert_eq([fleet.diverted, fired().len], [true, 1]);
}

fn test_defect_02_the_harvester_refresh_time_survives_loading() {
    let fleet = defects::settled_harvester();
    reload();
    advance("20d");
    assert(fleet.standing.is_empty);
    advance("1d");
    assert_eq(then::rules(fleet.standing), [[1, 30]]);
}

fn test_defect_03_an_error_undoes_one_rule_and_the_pass_goes_on() {
    for pass in ["standing", "conditional"] {
        let fleet = defects::faulty_fleet();
        let later = defects::witness();
        run_pass(pass);
        assert_eq([faults().len, fleet.queue.len, fleet.diverted, later.shields_on], [1, 0, false, true]);
    }
}

fn test_defect_04_a_change_of_group_ends_only_that_fleets_scan() {
    let fleet = defects::unwanted_recruit();
    let later = defects::witness();
    run_pass("standing");
    assert_eq([fleet.name, later.shields_on, lookup("fleet", "Empty")], ["Patrol Group 001", true, ()]);
    assert_eq(fired().map(|rule| rule.order), ["join_operational_group", "activate_shields"]);
}

fn test_defect_05_an_unknown_rule_is_kept_dormant() {
    load("unknown-rules");
    reload();
    let fleet = get("fleet", "Skips");
    assert_eq([then::rules(fleet.standing), then::rules(fleet.conditional)], [[[1, ()], [2, 35]], [[1, ()], [2, 39]]]);
    assert_eq(all("template").map(|template| [template.standing.len, template.conditional.len]), [[1, 1], [3, 1], [1, 0]]);
    advance("1d");
    assert_eq(fired().map(|rule| rule.order), ["active_sensors_on", "activate_shields"]);
}

fn test_defect_05_a_dormant_rule_can_be_listed_moved_and_deleted() {
    load("unknown-rules");
    let args = #{ fleet: "Skips" };
    command("move_down", args + #{ priority: 1 });
    assert_eq(command("rule_list", args).extract(1, 2), [[1, "IA: Activate Shields"], [2, "(dormant)"]]);
    assert_eq(command("order_summary", args), "IA: Activate Shields    if Fuel: 10% or Less, Active Sensors On    ");
    command("delete_rule", args + #{ priority: 2 });
    assert_eq(then::rules(get("fleet", "Skips").standing), [[1, 35]]);
}

fn test_defect_05_a_duplicate_priority_is_an_error_that_names_it() {
    let message = "";
    try { load("duplicate-priority"); } catch (error) { message = `${error}`; }
    assert("two rules in `standing` have the priority 2" in message, message);
}

fn test_defect_06_each_fleet_at_one_spot_gets_its_own_waypoint() {
    let plans = defects::twins().map(|fleet| then::plan(fleet, 54));
    assert_eq(plans, [["move_to_location Fleet Waypoint"], ["move_to_location Twin Waypoint"]]);
}

fn test_defect_07_clear_order_list_leaves_the_queue_empty() {
    let fleet = defects::thirsty_fleet();
    fleet.conditional[0].order = "clear_orders";
    run_pass("conditional");
    assert_eq([fleet.queue.len, fleet.diverted, fired()[0].kept], [0, false, false]);
}

fn test_defect_08_a_rule_swaps_with_its_neighbour_in_a_list_that_starts_above_one() {
    assert_eq(defects::after_move("move_up", 3), [[3, 1], [4, 2], [5, 3]]);
    assert_eq(defects::after_move("move_up", 4), [[3, 2], [4, 1], [5, 3]]);
    assert_eq(defects::after_move("move_up", 5), [[3, 1], [4, 3], [5, 2]]);
    assert_eq(defects::after_move("move_down", 3), [[3, 2], [4, 1], [5, 3]]);
}

fn test_defect_09_the_radius_messages_name_the_cause() {
    let fleet = given::fleet();
    fleet.max_order_distance = 5;
    assert("must be a number" in refusal("set_survey_radius", #{ fleet: fleet, km: "far" }));
    assert_eq(fleet.max_order_distance, 5);
    assert("cannot be negative" in command("set_survey_radius", #{ fleet: fleet, km: "-1" }));
    assert_eq(fleet.max_order_distance, 0);
}

fn test_defect_10_a_ship_without_tanks_or_stores_is_ignored() {
    assert_eq(defects::conditions_met_by_a_barge(), []);
}
