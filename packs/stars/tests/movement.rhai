// Traders, packets and fleets on the move.

fn test_st_13_traders_and_packets_move_between_the_tasks_and_the_fleets() {
    given::galaxy();
    let trader = given::place("trader", 0, #{ exit_x: 500, warp: 7 });
    let packet = given::place("packet", 0, #{ destination: given::place("planet", 500, #{}), warp: 6, ironium: 100 });
    let fleet = given::freighter(0);
    given::task_here(fleet, "transport", #{ partner: packet, load: ["ironium"], amount: 30 });
    given::head_for(fleet, -100, 5);
    advance("1y");
    assert_eq([fleet.ironium, trader.x, packet.x], [30, 49, 36]);
    then::ran_in_order(["zero_load", "traders", "packets", "moves"]);
}

fn test_st_14_waypoints_follow_a_trader_or_a_packet_before_fleets_move() {
    given::galaxy();
    let trader = given::place("trader", 0, #{ exit_y: 500, warp: 4 });
    let packet = given::place("packet", 0, #{ destination: given::place("planet", 500, #{}), warp: 6, ironium: 100 });
    let fleet = given::scout(-12);
    given::send(fleet, trader, 5);
    given::send(fleet, packet, 5);
    for step in ["traders", "packets"] { run_pass(step); }
    assert_eq(fleet.queue.map(|waypoint| [waypoint.x, waypoint.y]), [[0, 16], [36, 0]]);
    run_pass("movement");
    then::is_at(fleet, 0, 16);
}

fn test_st_17_every_fleet_with_a_destination_moves() {
    given::galaxy();
    let fleets = [given::scout(0), given::fleet("Them", "freighter", 0, #{}), given::scout(0)];
    given::head_for(fleets[0], 100, 5);
    given::head_for(fleets[1], -100, 5);
    advance("1y");
    assert_eq(fleets.map(|fleet| fleet.x), [25, -25, 0]);
}

fn test_st_18_a_year_is_warp_squared_light_years_with_no_overshoot() {
    for row in [[5, 300, 25], [9, 300, 81], [9, 80, 80]] {
        given::galaxy();
        let fleet = given::scout(0);
        command("add_waypoint", #{ fleet: fleet, x: row[1] * 0.6, y: row[1] * 0.8, warp: row[0] });
        advance("1y");
        then::is_at(fleet, row[2] * 0.6, row[2] * 0.8);
    }
}

fn test_st_19_movement_left_on_arrival_is_lost() {
    given::galaxy();
    let fleet = given::scout(0);
    for x in [10, 20] { given::head_for(fleet, x, 9); }
    for x in [10, 20] {
        advance("1y");
        assert_eq(fleet.x, x);
    }
}

fn test_st_20_a_follower_waits_for_its_target_and_heads_for_its_new_position() {
    given::galaxy();
    let follower = given::scout(-60);
    let target = given::scout(0);
    given::send(follower, target, 5);
    command("add_waypoint", #{ fleet: target, x: 0, y: 80, warp: 9 });
    advance("1y");
    then::is_at(follower, -45, 20);
}

fn test_st_21_a_chain_moves_from_its_head_whatever_the_listing() {
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        given::galaxy();
        let listed = [given::scout(0), given::scout(0), given::scout(0)];
        let chain = order.map(|index| listed[index]);
        given::send(chain[0], chain[1], 9);
        given::send(chain[1], chain[2], 9);
        given::head_for(chain[2], 100, 5);
        advance("1y");
        assert_eq(chain.map(|fleet| fleet.x), [25, 25, 25]);
    }
}

fn test_st_22_a_ring_moves_in_tenths_and_spirals_inward() {
    given::galaxy();
    let corners = [[50, 50], [-50, 50], [-50, -50], [50, -50]];
    let ring = corners.map(|corner| given::fleet("Us", "scout", corner[0], #{ y: corner[1] }));
    given::ring(ring);
    advance("1y");
    assert_eq(then::steps_of("fly").len, 40);
    // In a square pursuit each side shrinks by the distance flown, and the square turns by ln(100 / 75) radians.
    let angle = PI() / 4 + (100.0 / 75.0).ln();
    for index in 0..4 {
        assert_near(distance(ring[index], ring[(index + 1) % 4]), 75, 1);
        assert_near(ring[index].x, 75 / 2.0.sqrt() * cos(angle + index * PI() / 2), 1);
    }
}

fn test_a_ring_covers_a_whole_move_however_many_parts_it_has() {
    for parts in [1, 4, 100] {
        given::galaxy();
        set("settings.ring_steps", parts);
        let ring = [given::scout(0), given::scout(100)];
        given::ring(ring);
        advance("1y");
        then::is_at(ring[0], 25, 0);
        assert_eq(then::steps_of("fly").len, 2 * parts);
    }
}

fn test_st_23_within_a_tenth_the_lowest_id_moves_first_and_each_aims_afresh() {
    given::galaxy();
    let ring = [given::scout(0), given::scout(6)];
    given::ring(ring);
    advance("1y");
    // In steps of 2.5, the first goes to 2.5 and the second to 3.5, where the first then joins it.
    assert_eq(ring.map(|fleet| fleet.x), [3.5, 3.5]);
    assert_eq(fired().filter(|rule| rule.order == "fly").map(|rule| rule.entity).extract(0, 4), ring + ring);
}

fn test_st_24_two_fleets_that_chase_each_other_are_a_ring() {
    given::galaxy();
    let ring = [given::scout(0), given::scout(30)];
    given::ring(ring);
    advance("1y");
    for fleet in ring { then::is_at(fleet, 15, 0); }
    assert_eq(then::times("intercepted"), 2);
}

fn test_st_25_a_follower_of_a_ring_makes_one_full_move_after_it() {
    given::galaxy();
    let follower = given::fleet("Us", "scout", 15, #{ y: 100 });
    let ring = [given::scout(0), given::scout(30)];
    given::ring(ring);
    given::send(follower, ring[0], 5);
    advance("1y");
    then::is_at(follower, 15, 75);
    assert_eq(fired().filter(|rule| rule.order == "fly" && rule.entity == follower).len, 1);
}

fn test_st_26_a_vanished_target_leaves_its_last_known_position() {
    given::galaxy();
    let follower = given::scout(-50);
    let target = given::scout(0);
    given::send(follower, target, 5);
    given::send(target, given::fleet("Them", "destroyer", 20, #{}), 5);
    advance("1y");
    assert(!exists(target));
    delete(get("race", "Them"));
    advance("3y");
    assert_eq([follower.x, follower.queue.len, then::times("target_lost")], [20, 0, 1]);
}

fn test_st_27_mines_fuel_wormholes_and_stargates_are_all_part_of_movement() {
    given::galaxy();
    set("orders.risk_mines.params.percent", 100);
    set("settings.fuel_rate", 0.01);
    given::place("minefield", 1_020, #{ race: "Them", mines: 100 });
    let mined = given::fleet("Us", "destroyer", 1_000, #{ fuel: 10_000 });
    given::head_for(mined, 1_100, 5);
    // 20 kT at four warps above the free one burn 3.2 mg a light year.
    let dry = given::fleet("Us", "scout", 2_000, #{ fuel: 32 });
    given::head_for(dry, 2_100, 5);
    let diver = given::scout(3_000);
    given::send(diver, given::place("wormhole", 3_010, #{ exit: given::place("wormhole", 4_000, #{}) }), 5);
    given::colony("Us", 5_000, #{ starbase: "gate_station" });
    let jumper = given::scout(5_000);
    command("add_waypoint", #{ fleet: jumper, target: given::colony("Us", 6_000, #{ starbase: "gate_station" }), stargate: true });

    run_pass("movement");
    assert_near(mined.x, 1_010.5, 0.5);
    assert_eq(mined.ships[0].damage, 100);
    then::is_at(dry, 2_010, 0);
    assert_eq([dry.fuel, dry.course.warp], [0, 1]);
    assert_eq([diver.x, jumper.x, jumper.fuel], [4_000, 6_000, 300]);
}

fn test_mines_spare_the_slow_their_owners_and_those_who_pass_wide() {
    for row in [["Us", 4, 0], ["Them", 5, 0], ["Us", 5, 11]] {
        given::galaxy();
        set("orders.risk_mines.params.percent", 100);
        given::place("minefield", 12, #{ race: "Them", mines: 100, y: row[2] });
        let fleet = given::fleet(row[0], "scout", 0, #{});
        given::head_for(fleet, 100, row[1]);
        advance("1y");
        assert_eq([fleet.x, then::times("mine_hit")], [row[1] * row[1], 0]);
    }
}

fn test_a_fleet_flies_if_the_far_gate_is_an_enemys() {
    given::galaxy();
    given::colony("Us", 0, #{ starbase: "gate_station" });
    let fleet = given::scout(0);
    command("add_waypoint", #{ fleet: fleet, target: given::colony("Them", 500, #{ starbase: "gate_station" }), stargate: true });
    advance("1y");
    assert_eq(fleet.x, 25);
}

fn test_a_fleet_refuels_only_at_its_own_starbase() {
    for row in [["orbital_fort", 300], [(), 7]] {
        given::galaxy();
        given::colony("Us", 0, #{ starbase: row[0] });
        let fleet = given::fleet("Us", "scout", 0, #{ fuel: 7 });
        advance("1y");
        assert_eq(fleet.fuel, row[1]);
    }
}
