// Each condition, on both sides of its boundary.

fn test_0_no_condition_never_holds() {
    assert(!holds(given::fleet(), 0));
}

fn test_1_one_full_ship_is_enough() {
    let fleet = given::fleet();
    let ship = given::add_ship(fleet, #{ fuel_capacity: 500 }, #{ fuel: 499.99 });
    assert(!holds(fleet, 1));
    ship.fuel = 500;
    assert(holds(fleet, 1));
    ship.fuel = 501;
    assert(!holds(fleet, 1), "the test is one of equality");
}

fn test_2_3_10_11_12_fuel_thresholds_are_inclusive() {
    for row in [[3, 10_000], [2, 20_000], [10, 30_000], [11, 40_000], [12, 50_000]] {
        let fleet = given::fleet();
        given::add_ship(fleet, #{ fuel_capacity: 100 }, #{ fuel: 100 });
        fleet.ships[0].fuel = row[1] + 0.01;
        assert(!holds(fleet, row[0]), `condition ${row[0]} holds above its threshold`);
        fleet.ships[0].fuel = row[1];
        assert(holds(fleet, row[0]), `condition ${row[0]} does not hold at its threshold`);
    }
}

fn test_7_8_14_msp_thresholds_are_inclusive() {
    for row in [[8, 100], [7, 200], [14, 300]] {
        let fleet = given::fleet();
        given::add_ship(fleet, #{ msp_capacity: 10 }, #{ msp: 10 });
        fleet.ships[0].msp = row[1] + 0.01;
        assert(!holds(fleet, row[0]), `condition ${row[0]} holds above its threshold`);
        fleet.ships[0].msp = row[1];
        assert(holds(fleet, row[0]), `condition ${row[0]} does not hold at its threshold`);
    }
}

fn test_6_speed_below_maximum() {
    let fleet = given::fleet();
    assert(!holds(fleet, 6));
    fleet.speed = 999;
    assert(holds(fleet, 6));
    fleet.speed = 1000;
    assert(!holds(fleet, 6));
}

fn test_maximum_speed_is_that_of_the_slowest_ship_under_way_rounded_down() {
    let fleet = given::fleet();
    let lead = fleet.ships[0];
    let slow = given::add_ship(fleet, #{ max_speed: 400.9 }, #{});
    assert_eq(fleet.max_speed, 400);
    slow.towed_by = lead;
    given::add_ship(fleet, #{ max_speed: 200 }, #{ mothership: lead });
    assert_eq(fleet.max_speed, 1000);
    lead.towed_by = slow;
    assert_eq(fleet.max_speed, 1);
}

fn test_9_needs_a_hostile_contact_of_the_race_in_the_system() {
    let fleet = given::fleet();
    given::place("contact", "", "Near", 0, #{ race: "Terrans", hostile: true });
    given::place("contact", "", "Home", 0, #{ race: "Rivals", hostile: true });
    let contact = given::place("contact", "", "Home", 9e9, #{ race: "Terrans" });
    assert(!holds(fleet, 9));
    contact.hostile = true;
    assert(holds(fleet, 9));
}

fn test_13_a_planned_deployment_of_zero_is_exceeded_at_once() {
    let fleet = given::fleet();
    assert(!holds(fleet, 13));
    set_time(1);
    assert(holds(fleet, 13));
}

fn test_13_npr_crews_go_ashore_every_construction_cycle() {
    let fleet = given::fleet();
    let player = given::other_fleet("Player", "Home", 0, #{}, #{});
    fleet.race = "Swarm";
    advance("12d");
    assert_eq(fleet.ships[0].last_shore_leave, 864_000);
    assert_eq(player.ships[0].last_shore_leave, 0);
}

fn test_a_threshold_is_a_param_of_the_row_or_of_one_rule() {
    let fleet = given::fleet();
    assert(!holds(fleet, "fuel_30"));
    fleet.conditional = [#{ when: "fuel_10", when_params: #{ percent: 50 }, order: "activate_shields" }];
    run_pass("conditional");
    assert(fleet.ships[0].shields_on);
    set("conditions.fuel_30.params.percent", 50);
    assert(holds(fleet, "fuel_30"));
}

fn test_13_one_ship_is_enough() {
    let fleet = given::fleet_of(#{ planned_deployment: 12 });
    given::add_ship(fleet, #{ planned_deployment: 1 }, #{});
    set_time("31d");
    assert(holds(fleet, 13));
}

fn test_the_smallest_tanks_and_stores_count() {
    let fleet = given::fleet();
    given::add_ship(fleet, #{ fuel_capacity: 1, msp_capacity: 1 }, #{ fuel: 1, msp: 0 });
    assert(holds(fleet, 1) && holds(fleet, 8));
}
