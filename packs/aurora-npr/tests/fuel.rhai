// Fuel, tankers and mission status: NPR-34 to NPR-42. The ship covers 3,600,000 km in an hour, on 10 litres.

/// Orders a fleet to a body so many hours away.
fn voyage(fleet, hours) {
    fleet.enqueue("move_to_location", given::body("Goal", "Home", hours * 3_600_000, #{}));
}

fn on_tanker_duty(fleet) {
    groups::assign(fleet, get("operational_groups", "tanker"));
    fleet
}

fn next_errand(fleet) {
    fleet.queue.clear();
    run_pass("standing");
    then::queue(fleet)
}

fn test_npr_34_an_npr_ship_burns_fuel_and_refuels() {
    let fleet = npr::fleet(30_100);
    let depot = npr::depot("Depot", "Home", 0, 1e6);
    voyage(fleet, 24);
    advance("1d");
    assert_near(fleet.ships[0].fuel, 29_860, 1e-6);
    advance("2d");
    assert_near(fleet.ships[0].fuel, 100_000, 1e-6);
    assert_near(depot.fuel, 1e6 - 70_380, 1e-6);
}

fn test_npr_35_it_needs_the_same_facilities_as_a_player() {
    for row in [[#{}, false], [#{ spaceport: true }, true], [#{ refuelling_station: true }, true], [#{ spaceport: true, auto_refuel: false }, false]] {
        let fleet = npr::fleet(20_000);
        given::colony("Depot", "Home", 1, row[0] + #{ fuel: 1e6 });
        let expected = if row[1] { ["refuel_from_colony Depot"] } else { [] };
        assert_eq(npr::decide(fleet), expected);
        fleet.race.npr = false;
        assert_eq(then::plan(fleet, "refuel_at_colony"), expected);
    }
}

fn test_npr_36_it_takes_as_long_as_a_player_with_the_same_technology() {
    for is_npr in [true, false] {
        for row in [[1, 7200], [2, 3600]] {
            let fleet = npr::fleet(0);
            fleet.race.npr = is_npr;
            fleet.race.refuelling_technology = row[0];
            fleet.enqueue("refuel_from_colony", npr::depot("Depot", "Home", 0, 1e6));
            then::takes(fleet, row[1]);
            assert_eq(fleet.ships[0].fuel, 100_000);
        }
    }
}

fn test_npr_37_a_tanker_collects_from_the_nearest_harvester_or_surplus() {
    npr::race();
    let tanker = on_tanker_duty(npr::tanker("Tanker", "Home", 0, 200_000));
    npr::depot("Comfortable", "Home", 1, 5e6);
    npr::harvester("Just begun", 2, 299_999);
    given::colony("No facilities", "Home", 3, #{ fuel: 9e6 });
    assert_eq(next_errand(tanker), []);
    npr::depot("Rich", "Home", 9, 5_100_000);
    assert_eq(next_errand(tanker), ["load_surplus_fuel Rich"]);
    npr::harvester("Harvester", 8, 300_000);
    let second = on_tanker_duty(npr::tanker("Second", "Home", 0, 200_000));
    assert_eq(next_errand(tanker), ["refuel_from_stationary_tankers Harvester"]);
    assert_eq(then::queue(second), ["load_surplus_fuel Rich"]);
}

fn test_npr_37_a_tanker_delivers_to_a_colony_with_facilities_and_need() {
    npr::race();
    let tanker = on_tanker_duty(npr::tanker("Tanker", "Home", 0, 2e6));
    given::colony("No facilities", "Home", 1, #{});
    npr::depot("Enough", "Home", 2, 1_000_000);
    assert_eq(next_errand(tanker), []);
    npr::depot("Short", "Near", 3, 999_999);
    let second = on_tanker_duty(npr::tanker("Second", "Home", 0, 2e6));
    assert_eq(next_errand(tanker), then::in_near(["unload_fuel Short"]));
    assert_eq(then::queue(second), []);
}

fn test_npr_37_the_fuel_arrives_and_each_end_keeps_its_share() {
    npr::race();
    let tanker = on_tanker_duty(npr::tanker("Tanker", "Home", 0, 200_000));
    let rich = npr::depot("Rich", "Home", 1, 6.5e6);
    let poor = npr::depot("Poor", "Near", 1, 0);
    advance("10d");
    assert_eq([rich.fuel, poor.fuel, tanker.ships[0].fuel], [5e6, 1.5e6, 200_000]);
    assert_eq(tanker.mission_status, "capable");
}

fn test_a_tanker_fills_no_colony_beyond_the_surplus_level() {
    npr::race();
    let tanker = npr::tanker("Tanker", "Home", 0, 2e6);
    let colony = npr::depot("Depot", "Home", 0, 4.5e6);
    tanker.enqueue("unload_fuel", colony);
    then::takes(tanker, 36_000);
    assert_eq([colony.fuel, tanker.ships[0].fuel], [5e6, 1.5e6]);
}

fn test_a_tanker_waits_for_a_fleet_that_is_coming_to_refuel() {
    let fleet = npr::fleet(20_000);
    let tanker = on_tanker_duty(npr::tanker("Tanker", "Home", 1e8, 2e6));
    npr::depot("Dry", "Far", 1, 0);
    advance("1d");
    assert_eq([then::queue(fleet), then::queue(tanker)], [["refuel_from_stationary_tankers Tanker"], []]);
    advance("1d");
    assert_eq([fleet.ships[0].fuel, tanker.queue.last().action], [100_000, "unload_fuel"]);
}

fn test_a_tanker_that_is_low_turns_to_a_harvester_and_not_to_another_tanker() {
    npr::race();
    let tanker = npr::tanker("Low", "Home", 0, 60_000);
    npr::tanker("Full", "Home", 1, 2e6);
    npr::harvester("Harvester", 2, 1e6);
    assert_eq(npr::decide(tanker), ["refuel_from_stationary_tankers Harvester"]);
}

fn test_a_harvester_at_work_does_not_leave_for_fuel() {
    npr::race();
    let harvester = npr::harvester("Harvester", 5, 0);
    npr::depot("Depot", "Home", 1, 1e6);
    assert_eq(npr::decide(harvester), []);
    harvester.orbits.sorium = 0;
    assert_eq(npr::decide(harvester), ["refuel_from_colony Depot"]);
}

fn test_npr_38_a_ship_low_on_fuel_goes_to_the_nearest_source_that_has_some() {
    let fleet = npr::fleet(30_001);
    npr::depot("Dry", "Home", 1, 0);
    npr::tanker("Drained", "Home", 2, 200_000);
    npr::depot("Two jumps", "Far", 1, 1e6);
    assert_eq(npr::decide(fleet), []);
    fleet.ships[0].fuel = 30_000;
    assert_eq(npr::decide(fleet).pop(), "refuel_from_colony Two jumps");
    for row in [["Near", 50], ["Home", 40]] {
        npr::tanker(`${row[0]} tanker`, row[0], row[1], 1e6);
        fleet.queue.clear();
        assert_eq(npr::decide(fleet).pop(), `refuel_from_stationary_tankers ${row[0]} tanker`);
        npr::depot(`${row[0]} depot`, row[0], row[1] - 1, 1e6);
        fleet.queue.clear();
        assert_eq(npr::decide(fleet).pop(), `refuel_from_colony ${row[0]} depot`);
    }
}

fn test_npr_38_it_takes_up_its_orders_again_even_after_a_save() {
    let fleet = npr::fleet(20_000);
    npr::depot("Depot", "Home", -1e8, 1e6);
    voyage(fleet, 1000);
    advance("1d");
    reload();
    assert_eq(then::queue(fleet), ["refuel_from_colony Depot"]);
    advance("1d");
    assert_eq(then::queue(fleet), ["move_to_location Goal"]);
    assert_eq(fleet.mission_status, "capable");
}

fn test_npr_38_it_turns_to_another_source_when_its_own_runs_dry_or_is_lost() {
    let fleet = npr::fleet(0);
    let first = npr::depot("First", "Home", 1e9, 1e6);
    let second = npr::depot("Second", "Home", 2e9, 1e6);
    npr::depot("Third", "Home", 3e9, 1e6);
    assert_eq(npr::decide(fleet), ["refuel_from_colony First"]);
    first.fuel = 0;
    assert_eq(npr::decide(fleet), ["refuel_from_colony Second"]);
    delete(second);
    assert_eq(npr::decide(fleet), ["refuel_from_colony Third"]);
}

fn test_npr_39_fuel_damage_and_ordnance_each_have_a_threshold() {
    let fleet = npr::fleet(100_000);
    let ship = given::add_ship(fleet, #{ fuel_capacity: 1000, ordnance_capacity: 100 }, #{ fuel: 1000, ordnance: 100 });
    let steps = [
        ["ordnance", 26, "capable"], ["ordnance", 25, "low_ordnance"], ["fuel", 301, "low_ordnance"], ["fuel", 300, "low_fuel"],
        ["damage", 19, "low_fuel"], ["damage", 20, "damaged"], ["fuel", 101, "damaged"], ["fuel", 100, "very_low_fuel"],
    ];
    for step in steps {
        ship[step[0]] = step[1];
        assert_eq([ship.mission_status, fleet.ships[0].mission_status, fleet.mission_status], [step[2], "capable", step[2]]);
    }
}

fn test_npr_39_a_fleet_is_available_only_while_it_is_capable() {
    let fleet = npr::fleet(100_000);
    for row in [[50, false], [0, true]] {
        fleet.ships[0].damage = row[0];
        run_pass("npr");
        assert_eq(fleet.available, row[1]);
    }
    assert_eq(npr::said("mission_status"), ["Fleet is now Damaged", "Fleet is now Mission Capable"]);
    set("mission_statuses.low_fuel.fuel_at_most", 100);
    assert_eq(fleet.mission_status, "low_fuel");
}

fn test_a_fleet_low_on_ordnance_rearms() {
    let fleet = npr::fleet(100_000);
    let ship = given::add_ship(fleet, #{ ordnance_capacity: 100 }, #{ ordnance: 25 });
    let arsenal = given::colony("Arsenal", "Near", 1, #{ ordnance: 500 });
    advance("1d");
    assert_eq([ship.ordnance, arsenal.ordnance], [100, 425]);
}

fn test_npr_40_a_fleet_very_low_on_fuel_does_nothing_else() {
    for row in [[10_001, true], [10_000, false]] {
        let fleet = npr::fleet(row[0]);
        voyage(fleet, 1000);
        fleet.conditional = [#{ when: "fuel_50", order: "activate_shields" }];
        assert_eq(!npr::decide(fleet).is_empty(), row[1]);
        run_pass("conditional");
        assert_eq(fleet.ships[0].shields_on, row[1]);
        given::waypoint("Meeting", "Home", 5, "rendezvous");
        assert_eq(!then::plan(fleet, "move_to_rendezvous").is_empty(), row[1]);
    }
}

fn test_npr_40_it_breaks_off_a_diversion_and_keeps_looking_for_fuel() {
    let fleet = npr::fleet(10_100);
    given::waypoint("Meeting", "Home", 1e10, "rendezvous");
    fleet.conditional = [#{ when: "fuel_50", order: "move_to_rendezvous" }];
    advance("1d");
    assert(fleet.diverted);
    advance("3d");
    assert_eq(then::queue(fleet), []);
    assert_near(fleet.x, 86_400_000, 1);
    npr::depot("Depot", "Home", 0, 1e6);
    assert_eq(npr::decide(fleet), ["refuel_from_colony Depot"]);
}

fn test_npr_41_a_ship_with_no_fuel_reaches_a_refuelling_point() {
    let fleet = npr::fleet(0);
    npr::depot("Depot", "Far", 1e8, 1e6);
    advance("2d");
    assert_eq([fleet.system.name, fleet.ships[0].fuel], ["Far", 100_000]);
}

fn test_npr_42_it_goes_at_normal_speed_and_stays_empty() {
    let fleet = npr::fleet(0);
    npr::depot("Depot", "Home", 1e9, 1e6);
    advance("1d");
    assert_near(fleet.x, 86_400_000, 1);
    assert_eq(fleet.ships[0].fuel, 0);
}

fn test_npr_42_it_goes_nowhere_else() {
    let fleet = npr::fleet(50);
    voyage(fleet, 24);
    fleet.enqueue("refuel_from_colony", npr::depot("Depot", "Home", 1e9, 1e6));
    run_pass("movement");
    assert_near(fleet.x, 18_000_000, 1);
}

fn test_npr_42_a_player_ship_has_no_such_exemption() {
    let fleet = npr::fleet(0);
    fleet.race.npr = false;
    let depot = npr::depot("Depot", "Home", 1e9, 1e6);
    assert_eq(npr::decide(fleet), []);
    fleet.enqueue("refuel_from_colony", depot);
    advance("1d");
    assert_eq(fleet.x, 0);
}

fn test_civilians_are_left_out_of_the_fuel_rules() {
    let fleet = npr::fleet(0);
    fleet.shipping_line = "Line";
    npr::depot("Depot", "Home", -1, 1e6);
    voyage(fleet, 1000);
    advance("1d");
    assert_near(fleet.x, 86_400_000, 1);
}

fn test_a_changed_decision_reaches_a_fleet_that_already_has_the_old_one() {
    let fleet = npr::fleet(20_000);
    given::waypoint("Meeting", "Home", 5, "rendezvous");
    assert_eq(npr::decide(fleet), []);
    set("fleet_decisions.refuel.order", "move_to_rendezvous");
    assert_eq(npr::decide(fleet), ["move_to_location Meeting"]);
}
