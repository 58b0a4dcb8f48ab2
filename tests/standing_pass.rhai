// Which fleets the standing pass takes, and what it says.

fn surveyor() {
    let fleet = given::fleet();
    given::body("Body", "Home", 1e9, #{});
    fleet.standing = [#{ order: 4 }];
    fleet
}

fn test_the_pass_needs_an_increment_of_more_than_sixty_seconds() {
    let fleet = surveyor();
    advance(60);
    assert(fleet.queue.is_empty);
    advance(61);
    assert_eq(fleet.queue.len, 1);
}

fn test_the_pass_comes_after_movement() {
    let fleet = surveyor();
    advance("1d");
    assert_eq([fleet.queue.len, fleet.x, fired()[0].time], [1, 0, 86_400]);
}

fn test_the_fleets_that_are_left_out() {
    let changes = [
        |fleet| fleet.ignore_standing = true,
        |fleet| fleet.enqueue("move_to_location", get("body", "Body")),
        |fleet| fleet.ships[0].overhaul_ends = 1,
        |fleet| fleet.ships[0].in_shipyard = true,
        |fleet| delete(fleet.ships[0]),
    ];
    for change in changes {
        change.call(surveyor());
        run_pass("standing");
        assert_eq([fired(), events()], [[], []]);
    }
}

fn test_the_scan_stops_at_the_first_rule_that_gives_orders() {
    let fleet = surveyor();
    given::location("Location", "Home", 1);
    fleet.standing = [#{ order: 5, priority: 3 }, #{ order: 1, priority: 1 }, #{ order: 4, priority: 2 }];
    run_pass("standing");
    assert_eq([then::queue(fleet), events()], [["geological_survey Body"], []]);
}

fn test_an_idle_player_fleet_says_so_every_increment() {
    let fleet = given::fleet();
    fleet.standing = [#{ order: 1 }, #{ order: 35 }];
    advance("2d");
    let text = "Fleet is unable to carry out its standing orders: SV: Asteroid    IA: Activate Shields    ";
    assert_eq(then::events_of(fleet).map(|event| [event.kind, event.text]), [["orders_not_possible", text], ["orders_not_possible", text]]);
    assert_eq(get("events", "orders_not_possible").id, 42);
}

fn test_nprs_and_civilians_are_idle_in_silence() {
    let fleet = given::fleet();
    fleet.shipping_line = "Line";
    then::plan(fleet, 1);
    fleet.shipping_line = ();
    fleet.race = "Swarm";
    then::plan(fleet, 6);
    assert_eq(events(), []);
}

fn test_only_empty_npr_fleets_are_removed() {
    let fleet = given::fleet();
    fleet.race = "Swarm";
    for race in ["Swarm", "Terrans"] { given::place("fleet", race, "Home", 0, #{ race: race }); }
    run_pass("standing");
    assert_eq(all("fleet").map(|fleet| fleet.name), ["Fleet", "Terrans"]);
}

fn trespasser() {
    let fleet = given::fleet();
    fleet.shipping_line = "Line";
    given::notes("Terrans", "Home", #{ restricted: true });
    fleet
}

fn test_a_civilian_leaves_a_restricted_system_and_only_its_first_rule_runs() {
    let fleet = trespasser();
    fleet.standing = [#{ order: 35 }, #{ order: 39 }];
    fleet.diverted = true;
    fleet.cycle_moves = true;
    run_pass("standing");
    assert_eq([then::queue(fleet), fleet.diverted, fleet.cycle_moves], [then::in_near([]), false, false]);
    assert_eq(fired().map(|rule| rule.order), ["activate_shields"]);
}

fn test_a_hit_in_the_system_goes_after_the_exit_transit() {
    let fleet = trespasser();
    given::place("wreck", "Here", "Home", 1, #{});
    assert_eq(then::plan(fleet, 27), then::in_near(["salvage Here"]));
}

fn test_a_route_to_another_system_replaces_the_exit_transit() {
    let fleet = trespasser();
    let side = create("system", #{});
    let far_end = given::place("jump_point", "", side, 0, #{});
    given::place("jump_point", "Side door", "Home", 1, #{ link: far_end, explored_by: [1], stabilised: true });
    assert_eq(then::plan(fleet, 27), ["standard_transit Side door"]);
    given::place("wreck", "There", "Near", 1, #{});
    assert_eq(then::plan(fleet, 27), then::in_near(["salvage There"]));
}

fn test_the_way_out_must_be_open_and_explored() {
    let changes = [
        |point| point.restricted_by.push("Terrans"),
        |point| point.explored_by.clear(),
        |point| point.stabilised = false,
        |point| given::notes("Terrans", "Near", #{ restricted: true }),
        |point| all("fleet").update("shipping_line", |fleet| ()),
    ];
    for change in changes {
        let fleet = trespasser();
        change.call(get("jump_point", "to Near"));
        assert_eq(then::plan(fleet, 0), []);
    }
}

fn test_a_rule_that_keeps_nothing_leaves_cycling_and_the_diversion() {
    let fleet = given::fleet();
    fleet.cycle_moves = true;
    fleet.diverted = true;
    fleet.standing = [#{ order: 4 }];
    run_pass("standing");
    assert_eq([fleet.cycle_moves, fleet.diverted], [true, true]);
}

fn test_the_label_columns_do_not_change_what_an_order_does() {
    let fleet = given::fleet();
    given::place("wreck", "There", "Near", 1, #{});
    set("orders.27.system_check", "S");
    set("orders.27.standing", false);
    assert_eq(then::plan(fleet, 27), then::in_near(["salvage There"]));
}
