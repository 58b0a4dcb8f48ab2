// A.I. Levels, and what changes them.

fn test_ai_01_level_0_takes_no_action_not_even_escape() {
    let ship = given::ship(#{ level: 0, hull: 10, armor: 10, shield: 10, auto_boost: 0 });
    given::attacker("Bully", ship, #{});
    advance(3);
    assert_eq([fired(), ship.running, ship.queue, ship.target, ship.x], [[], [], [], (), 0]);
    given::level(ship, 2);
    assert_eq(then::steps(ship), ["start_boosters", "escape"]);
}

fn test_ai_02_level_1_runs_the_profile_but_never_changes_target() {
    let ship = given::ship(#{ level: 1 });
    let first = given::attacker("First", ship, #{});
    then::attacks(ship, "fight_back", "First");
    first.victim = ();
    given::attacker("Second", ship, #{});
    then::attacks(ship, "attack_target", "First");
    ship.shield = 10;
    assert_eq(then::steps(ship), ["start_shield_recharger", "attack_target"]);
}

fn test_ai_02_level_1_leaves_its_target_neither_for_a_mate_nor_for_an_order() {
    let ship = given::every_reason("defender");
    given::order(ship, "attack", "ship", "Prey");
    given::level(ship, 1);
    command("set_target", #{ ship: ship, target: given::enemy("Chosen", #{}) });
    then::attacks(ship, "execute_order", "Chosen");
    command("revoke_order", #{ ship: ship });
    then::attacks(ship, "attack_target", "Chosen");
}

fn test_ai_03_level_1_keeps_and_fights_a_target_assigned_by_hand() {
    let ship = given::ship(#{ level: 1 });
    let chosen = given::enemy("Chosen", #{ x: 30 });
    given::attacker("Bully", ship, #{});
    command("set_target", #{ ship: ship, target: chosen });
    then::attacks(ship, "attack_target", "Chosen");
    // At 2 km/s it is within the laser's 10 km after 10 seconds, and then does 4 a second.
    advance(15);
    assert_eq(chosen.shield, 80);
}

fn test_ai_04_level_1_picks_a_new_target_when_the_old_is_gone() {
    let ship = given::ship(#{ level: 1 });
    ship.target = given::enemy("Wreck", #{ hull: 1, armor: 0, shield: 0 });
    given::attacker("Bully", ship, #{});
    advance(1);
    then::logged("Wreck is destroyed");
    then::attacks(ship, "fight_back", "Bully");
}

fn test_ai_04_escape_overrides_a_maintained_target() {
    let ship = given::ship(#{ level: 1, hull: 10, running: ["weapon"] });
    ship.target = given::attacker("Bully", ship, #{});
    assert_eq(then::steps(ship), ["escape"]);
    assert_eq([ship.target, ship.running, then::queue(ship)], [(), [], ["dock Base"]]);
}

fn test_ai_05_level_2_chooses_and_changes_targets() {
    let ship = given::ship(#{ level: 2 });
    let first = given::attacker("First", ship, #{});
    then::attacks(ship, "fight_back", "First");
    first.victim = ();
    given::attacker("Second", ship, #{});
    then::attacks(ship, "fight_back", "Second");
}

fn test_ai_06_the_button_cycles_the_levels() {
    let ship = given::ship(#{ level: 0 });
    for level in [1, 2, 0, 1] {
        assert_eq(command("cycle_level", #{ ship: ship }), level);
        assert_eq(ship.level, level);
    }
}

fn test_ai_07_a_manual_command_stands_until_the_ai_decides_otherwise() {
    let ship = given::ship(#{});
    command("move", #{ ship: ship, target: get("beacon", "Buoy") });
    advance(2);
    assert_eq([then::queue(ship), ship.level], [["move Buoy"], 2]);
    assert_near(ship.y, 4, 1e-9);
    given::attacker("Bully", ship, #{});
    then::attacks(ship, "fight_back", "Bully");
}

fn test_ai_07_the_ai_corrects_a_component_switched_by_hand() {
    let ship = given::ship(#{});
    command("switch", #{ ship: ship, component: "shield_recharger" });
    assert_eq(ship.running, ["shield_recharger"]);
    assert_eq([then::steps(ship), ship.running], [["stop_shield_recharger"], []]);
}

fn test_ai_13_a_gate_sets_level_2() {
    let ship = given::ship(#{});
    given::order(ship, "gate", "gate", "to Near");
    given::level(ship, 1);
    advance(9);
    assert_eq([ship.system.name, ship.level], ["Home", 1]);
    advance(2);
    assert_eq([ship.system.name, ship.level], ["Near", 2]);
}

fn test_ai_13_undocking_sets_level_2() {
    for level in [0, 1] {
        let ship = given::ship(#{ level: level, docked_at: "Base" });
        command("undock", #{ ship: ship });
        assert_eq([ship.docked, ship.level, ship.x], [false, 2, -40]);
    }
}

/// Ada flies a ship at level 0. Gives it, a fleet mate at level 1, and a stranger at level 0.
fn piloted() {
    let ships = [given::ship(#{ level: 0 }), given::mate("Mate", #{ level: 1 }), given::enemy("Stranger", #{})];
    command("take_control", #{ player: "Ada", ship: ships[0] });
    assert_eq(ships.map(|ship| ship.level), [0, 1, 0]);
    ships
}

fn test_ai_14_letting_go_sets_the_ship_and_its_mates_to_level_2() {
    let ships = piloted();
    command("release_control", #{ player: "Ada" });
    assert_eq(ships.map(|ship| ship.level), [2, 2, 0]);
    assert_eq(get("player", "Ada").controls, ());
}

fn test_ai_14_taking_another_ship_lets_go_of_the_first() {
    let ships = piloted();
    let other = given::mate("Other", #{ fleet: create("fleet", #{ player: "Ada" }) });
    command("take_control", #{ player: "Ada", ship: other });
    assert_eq((ships + [other]).map(|ship| ship.level), [2, 2, 0, 0]);
}

fn test_ai_14_losing_the_ship_lets_go_of_it() {
    let ships = piloted();
    ships[0].hull = 0;
    advance(1);
    assert_eq([exists(ships[0]), ships[1].level], [false, 2]);
}

fn test_ai_15_disconnecting_counts_as_letting_go() {
    let ships = piloted();
    command("disconnect", #{ player: "Ada" });
    assert_eq(ships.map(|ship| ship.level), [2, 2, 0]);
}
