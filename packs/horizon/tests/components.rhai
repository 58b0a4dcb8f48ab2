// Boosters, shutdown, and a ship's own Min and Max.

fn test_ai_22_boosters_go_on_strictly_above_auto_boost_and_the_list_continues() {
    for profile in ["attacker", "defender"] {
        let ship = given::ship(#{ profile: profile, auto_boost: 60, r: 60 });
        given::attacker("Bully", ship, #{});
        assert_eq(then::steps(ship), ["fight_back"]);
        ship.r = 60.1;
        assert_eq([then::steps(ship), ship.running], [["start_boosters", "fight_back"], ["weapon", "booster"]]);
    }
}

fn test_ai_23_boosters_go_off_at_or_below_auto_boost() {
    let ship = given::ship(#{ auto_boost: 60 });
    assert_eq(then::switching(ship, "booster", ship, "r", [100, 60.1, 60, 61, 20]), [true, true, false, true, false]);
}

fn test_ai_28_components_go_off_when_r_cannot_pay_and_stay_off_for_the_tick() {
    for profile in ["attacker", "defender"] {
        // The recharger and the laser cost 4 and 3.
        let ship = given::ship(#{ profile: profile, r: 7, shield: 10, running: ["shield_recharger", "weapon"] });
        given::attacker("Bully", ship, #{});
        assert_eq([then::steps(ship), ship.running], [["fight_back"], ["shield_recharger", "weapon"]]);
        ship.r = 6.9;
        assert_eq([then::steps(ship), ship.running], [["stop_components", "fight_back"], []]);
        assert_eq([then::steps(ship), ship.running], [["start_shield_recharger", "fight_back"], ["shield_recharger"]]);
    }
}

fn test_ai_28_only_the_ship_with_its_ai_off_shuts_down() {
    let fields = #{ r: 10, shield: 0, armor: 0, running: ["shield_recharger", "armor_repairer"] };
    given::ship(fields);
    given::mate("Careless", fields);
    advance(30);
    assert_eq(then::texts(), ["Careless shuts down"]);
}

fn test_ai_29_the_shield_recharger_runs_from_below_min_to_max() {
    for profile in ["attacker", "defender"] {
        let ship = given::ship(#{ profile: profile, shield_min: 20, shield_max: 70 });
        assert_eq(then::switching(ship, "shield_recharger", ship, "shield", [20, 19.9, 69.9, 70]), [false, true, true, false]);
        // 3 a second.
        ship.shield = 10;
        advance(30);
        assert_eq(ship.shield, 70);
    }
}

fn test_ai_30_the_armor_repairer_does_the_same_with_its_own_min_and_max() {
    for profile in ["attacker", "defender"] {
        let ship = given::ship(#{ profile: profile, armor_min: 25, armor_max: 60 });
        assert_eq(then::switching(ship, "armor_repairer", ship, "armor", [25, 24.9, 59.9, 60]), [false, true, true, false]);
        // 2 a second.
        ship.armor = 10;
        advance(30);
        assert_eq(ship.armor, 60);
    }
}

fn test_ai_31_between_min_and_max_a_component_stays_as_it_was() {
    let ship = given::ship(#{ shield_min: 20, shield_max: 70, armor_min: 20, armor_max: 70 });
    for pair in [["shield_recharger", "shield"], ["armor_repairer", "armor"]] {
        assert_eq(then::switching(ship, pair[0], ship, pair[1], [50, 10, 50, 80, 50]), [false, true, true, false, false]);
    }
}

fn test_settings_are_percentages_of_the_classes_pools() {
    let ship = given::ship(#{ class: "cruiser", shield_min: 20, shield_max: 70 });
    assert_eq(then::switching(ship, "shield_recharger", ship, "shield", [40, 39, 139, 140]), [false, true, true, false]);
}
