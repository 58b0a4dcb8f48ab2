// Orders, which the A.I. turns into basic commands.

fn test_ai_08_an_order_is_a_sequence_of_basic_commands() {
    let ship = given::ship(#{ docked_at: "Base" });
    given::order(ship, "dock", "station", "Outpost");
    run_pass("ai");
    assert_eq([ship.docked, then::queue(ship)], [false, ["jump to Near", "jump to Far", "dock Outpost"]]);
    // 60 km, 10 km and 10 km, at 2 km/s.
    advance(39);
    assert_eq([ship.system.name, ship.docked, ship.order], ["Far", false, "dock"]);
    advance(2);
    assert_eq([ship.docked_at.name, ship.order, ship.queue], ["Outpost", (), []]);
}

fn test_ai_09_dock_and_gate_are_orders_and_move_is_not() {
    for trip in [["dock", "station", "Base"], ["gate", "gate", "to Near"]] {
        let ship = given::ship(#{ level: 0 });
        command("move", #{ ship: ship, target: get(trip[1], trip[2]) });
        advance(30);
        assert_eq([ship.order, ship.level, ship.docked, ship.system.name], [(), 0, false, "Home"]);

        assert_eq(lookup("commands", trip[0]), ());
        given::order(ship, trip[0], trip[1], trip[2]);
        assert_eq([ship.order, ship.queue], [trip[0], []]);
        advance(1);
        assert_eq([ship.docked, ship.system.name], if trip[0] == "dock" { [true, "Home"] } else { [false, "Near"] });
    }
}

fn test_ai_10_an_order_sets_level_2() {
    for level in [0, 1] {
        let ship = given::ship(#{ level: level });
        given::order(ship, "go_to", "beacon", "Buoy");
        assert_eq(ship.level, 2);
    }
}

/// A ship two seconds into an Order to dock two systems away.
fn under_way() {
    let ship = given::ship(#{});
    given::order(ship, "dock", "station", "Outpost");
    advance(2);
    ship
}

fn test_ai_11_turning_the_ai_off_cancels_the_order() {
    let ship = under_way();
    command("cycle_level", #{ ship: ship });
    assert_eq([ship.level, ship.order, ship.order_target], [0, (), ()]);
    given::level(ship, 2);
    assert_eq(then::steps(ship), []);
}

fn test_ai_12_neither_way_of_revoking_stops_the_ship() {
    for way in ["cycle_level", "revoke_order"] {
        let ship = under_way();
        command(way, #{ ship: ship });
        advance(3);
        assert_near(ship.x, 10, 1e-9);
        advance(60);
        assert_eq([ship.order, ship.system.name, ship.x], [(), "Home", 20]);
    }
}

fn test_ai_32_a_ship_under_orders_does_not_fight_back() {
    for profile in ["attacker", "defender"] {
        let ship = given::every_reason(profile);
        command("attack", #{ ship: ship, target: "Bully" });
        given::order(ship, "go_to", "beacon", "Buoy");
        assert_eq(then::steps(ship), ["execute_order"]);
        assert_eq([then::queue(ship), ship.target, ship.running], [["move Buoy"], (), []]);
    }
}

fn test_an_attack_order_hunts_through_gates_until_the_target_is_destroyed() {
    let ship = given::ship(#{});
    let quarry = given::enemy("Quarry", #{ system: "Far", x: 30, shield: 0, armor: 0 });
    given::order(ship, "attack", "ship", "Quarry");
    advance(60);
    assert_eq([exists(quarry), ship.system.name, ship.order, ship.running], [false, "Far", (), []]);
}

fn test_a_follow_order_keeps_up_through_a_gate_and_ends_when_the_leader_docks() {
    let ship = given::ship(#{ x: -10 });
    let leader = given::blue("Leader", #{ class: "freighter" });
    given::order(leader, "dock", "station", "Outpost");
    given::order(ship, "follow", "ship", "Leader");
    advance(38);
    assert_eq([ship.system.name, ship.order], ["Far", "follow"]);
    assert_near(ship.distance(leader), 5, 1.001);
    advance(4);
    assert_eq([leader.docked, ship.order], [true, ()]);
}

fn test_an_order_to_dock_where_the_ship_is_docked_ends_at_once() {
    let ship = given::ship(#{ docked_at: "Base" });
    given::order(ship, "dock", "station", "Base");
    advance(1);
    assert_eq(then::texts(), ["Ship has finished its Dock order"]);
}

fn test_an_order_that_cannot_be_carried_out_is_dropped() {
    let ship = given::ship(#{});
    given::order(ship, "go_to", "beacon", "Rock");
    advance(1);
    create("gate", #{ name: "Ruin", system: "Home", x: 1 });
    given::order(ship, "gate", "gate", "Ruin");
    advance(3);
    assert_eq(then::texts(), ["Ship has no route for its Go To order", "Ship cannot finish its Gate order"]);
    assert_eq([ship.order, ship.queue], [(), []]);
}
