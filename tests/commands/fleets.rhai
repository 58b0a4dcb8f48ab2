// A fleet's options and survey radius, and what detaching and capture do to rules.

fn test_each_option_sets_its_own_box() {
    let boxes = #{
        copy_standing: "Copy Standing on Detach", copy_conditional: "Copy Conditional on Detach", include_squadrons: "Include Squadrons",
        ignore_standing: "Ignore Standing Orders", ignore_conditional: "Ignore Conditional Orders",
    };
    let fleet = given::fleet();
    for option in boxes.keys() {
        command("set_option", #{ fleet: fleet, option: option });
        assert(fleet[option], option);
        assert_eq(command("fleet_options", #{ fleet: fleet }).filter(|row| row[1] == true), [[boxes[option], true]]);
        command("set_option", #{ fleet: fleet, option: option, value: false });
        assert(!fleet[option], option);
    }
    assert("anchored" in refusal("set_option", #{ fleet: fleet, option: "anchored" }));
}

fn test_the_radius_is_a_decimal_number_without_its_fraction() {
    let fleet = given::fleet();
    for row in [["5000000000.99", 5e9], [" 12,000 ", 12_000], ["-0.5", 0], ["7", 7], ["0", 0]] {
        assert_eq(command("set_survey_radius", #{ fleet: fleet, km: row[0] }), ());
        assert_eq(fleet.max_order_distance, row[1]);
    }
}

fn test_a_radius_of_zero_means_the_default_and_shows_as_zero() {
    let fleet = given::fleet();
    given::body("Body", "Home", 9e9, #{});
    command("set_survey_radius", #{ fleet: fleet, km: "9000000000" });
    assert_eq(then::plan(fleet, 4), []);
    command("set_survey_radius", #{ fleet: fleet, km: "0" });
    assert_eq(then::plan(fleet, 4), ["geological_survey Body"]);
    assert_eq(command("fleet_options", #{ fleet: fleet })[-1], ["Maximum Geological Survey Radius", 0]);
}

fn test_text_that_is_no_number_leaves_the_radius() {
    let fleet = given::fleet();
    fleet.max_order_distance = 5;
    for km in ["", "far", "1.2.3", "NaN", "inf", "5 km"] { refusal("set_survey_radius", #{ fleet: fleet, km: km }); }
    assert_eq(fleet.max_order_distance, 5);
}

fn detach(fleet, args) {
    command("detach", #{ fleet: fleet, ships: [given::add_ship(fleet, #{}, #{ name: "Picket" })] } + args)
}

fn test_the_options_say_which_rules_a_detachment_copies() {
    // copy standing, copy conditional, include squadrons, a squadron; then how many of each it gets
    let cases = [
        [false, false, true, false, 0, 0], [true, false, false, false, 2, 0], [false, true, false, false, 0, 2],
        [true, true, false, true, 0, 0], [true, true, true, true, 2, 2], [false, true, true, true, 0, 2], [false, false, true, true, 0, 0],
    ];
    for row in cases {
        let fleet = given::fleet_with_rules();
        fleet.copy_standing = row[0];
        fleet.copy_conditional = row[1];
        fleet.include_squadrons = row[2];
        let detached = detach(fleet, #{ squadron: row[3] });
        assert_eq([detached.standing.len, detached.conditional.len], [row[4], row[5]]);
        then::has_the_given_rules(fleet);
    }
}

fn test_a_detachments_rules_are_the_same_but_its_own() {
    let fleet = given::fleet_with_rules();
    fleet.copy_standing = true;
    fleet.copy_conditional = true;
    let detached = detach(fleet, #{});
    command("delete_all", #{ fleet: fleet });
    then::has_the_given_rules(detached);
}

fn test_a_detachment_starts_idle_where_its_fleet_is() {
    let fleet = given::fleet();
    fleet.put_at(given::body("Mars", "Near", 77, #{}));
    fleet.entry_point = "to Home";
    fleet.enqueue("move_to_location");
    let detached = detach(fleet, #{});
    assert_eq([detached.name, detached.race, detached.orbits, detached.x], ["Picket", fleet.race, fleet.orbits, 77]);
    assert_eq([detached.entry_point, detached.queue.len, detached.ships.len, fleet.ships.len], [fleet.entry_point, 0, 1, 1]);
    assert_eq(detach(fleet, #{ name: "Screen" }).name, "Screen");
}

fn test_a_carrier_takes_what_it_carries_and_a_fighter_is_launched() {
    let fleet = given::fleet();
    let carrier = given::add_ship(fleet, #{}, #{ towed_by: "Beagle" });
    let fighter = given::add_ship(fleet, #{}, #{ mothership: carrier, assigned_mothership: carrier });
    let drone = given::add_ship(fleet, #{}, #{ mothership: fighter });
    let group = command("detach", #{ fleet: fleet, ships: [carrier] });
    assert_eq([group.ships, carrier.towed_by, fighter.mothership], [[carrier, fighter, drone], (), carrier]);
    let flight = command("detach", #{ fleet: group, ships: [fighter], squadron: true });
    assert_eq([flight.ships, fighter.mothership, fighter.assigned_mothership], [[fighter, drone], (), carrier]);
}

fn test_only_a_fleets_own_ships_can_be_detached() {
    let fleet = given::fleet();
    let stranger = given::other_fleet("Other", "Home", 0, #{}, #{ name: "Stranger" }).ships[0];
    assert_eq(refusal("detach", #{ fleet: fleet, ships: [] }), "Please select a ship to detach");
    assert_eq(refusal("detach", #{ fleet: fleet, ships: ["Beagle", stranger] }), "Stranger is not in Fleet");
    fleet.shipping_line = "Line";
    assert_eq(refusal("detach", #{ fleet: fleet, ships: ["Beagle"] }), "Fleet belongs to a shipping line");
    assert_eq([all("fleet").len, fleet.ships.len], [2, 1]);
}

fn prize() {
    let fleet = given::other_fleet("Enemy", "Home", 0, #{}, #{ name: "Prize" });
    fleet.race = "Rivals";
    fleet.ships[0]
}

fn test_a_capture_costs_only_a_players_fleet_its_standing_rules() {
    for row in [["Terrans", 0], ["Swarm", 2]] {
        let fleet = given::fleet_with_rules();
        fleet.race = row[0];
        let prize = prize();
        let escort = given::add_ship(prize.fleet, #{}, #{ assigned_mothership: prize });
        command("capture_ship", #{ ship: prize, fleet: fleet });
        assert_eq([prize.fleet, escort.assigned_mothership, fleet.standing.len, fleet.conditional.len], [fleet, (), row[1], 2]);
    }
}

fn test_only_another_races_ship_in_the_system_can_be_captured() {
    let fleet = given::fleet_with_rules();
    assert_eq(refusal("capture_ship", #{ ship: "Beagle", fleet: fleet }), "Beagle already belongs to Terrans");
    let enemy = prize().fleet;
    enemy.system = "Near";
    assert_eq(refusal("capture_ship", #{ ship: "Prize", fleet: fleet }), "Prize is not in the same system as Fleet");
    then::has_the_given_rules(fleet);
}

fn test_a_fleet_with_no_ships_loses_its_orders_and_standing_rules() {
    let fleet = given::fleet_with_rules();
    let away = given::body("Away", "Home", 1e9, #{});
    fleet.enqueue("geological_survey", away);
    advance("1h");
    assert_eq([fleet.queue.len, fleet.standing.len], [1, 2]);
    command("detach", #{ fleet: fleet, ships: ["Beagle"] });
    advance("1h");
    assert_eq([fleet.queue.len, away.inbound.len, fleet.standing.len, fleet.conditional.len], [0, 0, 0, 2]);
}

fn cases_the_radius_shows_as_a_whole_number() {
    #{ "the default": [0, "0"], "twelve billion": [12e9, "12000000000"] }
}

fn test_the_radius_shows_as_a_whole_number(km, shown) {
    let fleet = given::fleet();
    fleet.max_order_distance = km;
    assert_eq(`${command("fleet_options", #{ fleet: fleet })[-1][1]}`, shown);
}
