// Adding, deleting and moving rules.

fn test_a_standing_rule_takes_the_highest_priority_plus_one() {
    let fleet = given::fleet();
    assert_eq(command("add_standing", #{ fleet: fleet, order: 4 }), 1);
    fleet.standing[0].priority = 7;
    assert_eq(command("add_standing", #{ fleet: "Fleet", order: "survey_nearest_moon" }), 8);
    assert_eq(then::rules(fleet.standing), [[7, 4], [8, 2]]);
}

fn test_only_the_first_conditional_rule_follows_on_from_the_standing_ones() {
    let fleet = given::fleet();
    let rule = #{ fleet: fleet, when: "fuel_30", order: 33 };
    assert_eq(command("add_conditional", rule), 1);
    for count in 0..4 { command("add_standing", #{ fleet: fleet, order: 4 }); }
    assert_eq(command("add_conditional", rule), 2);
    fleet.conditional.clear();
    assert_eq(command("add_conditional", rule), 5);
    assert_eq(command("add_conditional", rule + #{ when: 9, waypoint: true }), 6);
    assert_eq(then::rules(fleet.conditional), [[5, 33], [6, 33]]);
    assert_eq(fleet.conditional.map(|rule| [rule.when, rule.waypoint]), [["fuel_30", false], ["hostile_contact", true]]);
}

fn test_the_buttons_take_either_kind_of_order_the_none_row_and_repeats() {
    let fleet = given::fleet();
    for order in [35, 0, 35] { command("add_standing", #{ fleet: fleet, order: order }); }
    command("add_conditional", #{ fleet: fleet, when: "fuel_50", order: 4 });
    assert_eq([then::rules(fleet.standing), then::rules(fleet.conditional)], [[[1, 35], [2, 0], [3, 35]], [[4, 4]]]);
}

fn test_adding_asks_for_what_is_missing() {
    let fleet = given::fleet();
    for key in ["add_standing", "add_conditional"] {
        assert_eq(refusal(key, #{ order: 4 }), "Please select a fleet");
        assert_eq(refusal(key, #{ fleet: fleet }), "Please select an order");
    }
    for when in [(), 0] {
        assert_eq(refusal("add_conditional", #{ fleet: fleet, order: 4, when: when }), "Please select a condition");
    }
    assert(!lists::has_rules(fleet));
}

fn test_only_an_npr_can_pick_an_npr_only_order() {
    let fleet = given::fleet();
    assert_eq(refusal("add_standing", #{ fleet: fleet, order: 28 }), "MV: Terraform Colony is only for non-player races");
    fleet.race = "Swarm";
    command("add_standing", #{ fleet: fleet, order: 28 });
    assert_eq(then::rules(fleet.standing), [[1, 28]]);
}

fn test_deleting_closes_gaps_and_brings_that_list_down_to_one() {
    let fleet = given::fleet_with_rules();
    fleet.conditional.push(#{ when: "fuel_10", order: 55, priority: 9 });
    command("delete_rule", #{ fleet: fleet, list: "conditional", priority: 4 });
    assert_eq([then::rules(fleet.standing), then::rules(fleet.conditional)], [[[1, 4], [2, 6]], [[1, 33], [2, 55]]]);
    assert(fleet.conditional[0].waypoint);
}

fn test_deleting_and_moving_need_a_rule() {
    let fleet = given::fleet_with_rules();
    for row in [#{ fleet: fleet }, #{ fleet: fleet, priority: 3 }, #{ fleet: fleet, list: "conditional", priority: 1 }] {
        assert_eq(refusal("delete_rule", row), "Please select an order to delete");
        for key in ["move_up", "move_down"] { assert_eq(refusal(key, row), "Please select an order to move"); }
    }
    then::has_the_given_rules(fleet);
}

fn test_moving_swaps_with_the_neighbour_and_stops_at_the_ends() {
    // command, priority, the new priority, the orders after it
    let cases = [
        ["move_up", 1, 1, [1, 2, 3]], ["move_up", 2, 1, [2, 1, 3]], ["move_up", 3, 2, [1, 3, 2]],
        ["move_down", 1, 2, [2, 1, 3]], ["move_down", 2, 3, [1, 3, 2]], ["move_down", 3, 3, [1, 2, 3]],
    ];
    for row in cases {
        for list in ["standing", "conditional"] {
            let fleet = given::fleet();
            fleet[list] = [#{ order: 1 }, #{ order: 2 }, #{ order: 3 }];
            assert_eq(command(row[0], #{ fleet: fleet, list: list, priority: row[1] }), row[2]);
            assert_eq(then::rules(fleet[list]), [[1, row[3][0]], [2, row[3][1]], [3, row[3][2]]]);
        }
    }
}

fn test_a_diversion_stays_with_its_rule_when_priorities_change() {
    let fleet = given::fleet_with_rules();
    given::colony("Depot", "Home", 1e9, #{ fuel: 1, spaceport: true });
    fleet.ships[0].fuel = 1000;
    run_pass("conditional");
    command("move_down", #{ fleet: fleet, list: "conditional", priority: 3 });
    assert_eq(fleet.diverted_by, 4);
    command("delete_rule", #{ fleet: fleet, list: "conditional", priority: 3 });
    assert_eq([fleet.diverted, fleet.diverted_by], [true, 1]);
}

fn test_delete_all_clears_both_lists_and_leaves_the_queue() {
    let fleet = given::fleet_with_rules();
    fleet.enqueue("move_to_location");
    command("delete_all", #{ fleet: fleet });
    assert_eq([fleet.standing.len, fleet.conditional.len, fleet.queue.len], [0, 0, 1]);
}
