// Cargo that players move by hand.

/// A heap of 100 kT, and a freighter of each race beside it.
fn contest() {
    [given::place("salvage", 0, #{ ironium: 100 }), given::freighter(0), given::fleet("Them", "freighter", 0, #{})]
}

fn test_st_03_every_players_changes_come_before_any_task() {
    given::galaxy();
    let planet = given::colony("Us", 0, #{});
    let ours = given::freighter(0);
    let theirs = given::fleet("Them", "freighter", 0, #{ ironium: 60 });
    given::task_here(ours, "transport", #{ unload: ["ironium"] });
    command("unload_by_hand", #{ fleet: theirs, partner: ours, cargo: "ironium", amount: 60 });
    advance("1y");
    assert_eq([planet.ironium, ours.ironium, theirs.ironium], [60, 0, 0]);
    then::ran_in_order(["by_hand", "zero_unload"]);
}

fn test_st_04_a_transfer_looks_done_to_its_player_but_can_fail() {
    given::galaxy();
    let places = contest();
    for fleet in [places[1], places[2]] {
        assert_eq(given::by_hand(fleet, places[0], 100), 100);
        assert_eq(command("manifest", #{ fleet: fleet })[0], ["Ironium", 100]);
    }
    advance("1y");
    let seen = [1, 2].map(|index| command("manifest", #{ fleet: places[index] })[0][1]);
    assert(seen == [100, 0] || seen == [0, 100], `they have ${seen}`);
    assert_eq(then::times("shortfall"), 1);
}

fn test_st_05_chance_orders_competing_claims_and_cargo_is_conserved() {
    given::galaxy();
    let wins = 0;
    for round in 0..40 {
        let places = contest();
        for fleet in [places[1], places[2]] { given::by_hand(fleet, places[0], 70); }
        run_pass("by_hand");
        let shares = places.map(|place| place.ironium);
        assert(shares == [0, 70, 30] || shares == [0, 30, 70], `the shares are ${shares}`);
        if shares[1] == 70 { wins += 1; }
    }
    assert(wins >= 10 && wins <= 30, `we won ${wins} of 40`);
}

fn test_st_11_by_hand_equals_a_task_but_goes_first_in_a_contest() {
    given::galaxy();
    for row in [[200, [80, 80]], [100, [20, 80]]] {
        let heap = given::place("salvage", 0, #{ ironium: row[0] });
        let fleets = [given::freighter(0), given::freighter(0)];
        given::task_here(fleets[0], "transport", #{ partner: heap, load: ["ironium"], amount: 80 });
        given::by_hand(fleets[1], heap, 80);
        advance("1y");
        assert_eq(fleets.map(|fleet| fleet.ironium), row[1]);
    }
}

fn test_one_players_transfers_keep_their_order() {
    given::galaxy();
    let planet = given::colony("Us", 0, #{ ironium: 100 });
    let first = given::freighter(0);
    let second = given::freighter(0);
    given::by_hand(first, planet, 100);
    given::by_hand(second, first, 70);
    assert_eq(command("unload_by_hand", #{ fleet: second, cargo: "ironium", amount: 20 }), 50);
    advance("1y");
    assert_eq([planet.ironium, first.ironium, second.ironium], [20, 30, 50]);
}

fn test_a_transfer_that_its_player_can_see_is_impossible_is_refused() {
    given::galaxy();
    let planet = given::colony("Us", 0, #{ name: "Home", ironium: 300 });
    let ours = given::fleet("Us", "freighter", 0, #{ name: "Ours" });
    let theirs = given::fleet("Them", "freighter", 0, #{ name: "Theirs", colonists: 100 });
    let away = given::place("salvage", 9, #{ name: "Heap", ironium: 5 });
    given::by_hand(ours, planet, 150);
    for row in [
        [#{ amount: 151 }, "Home has only 150 Ironium"],
        [#{ amount: 51 }, "Ours has no room for that"],
        [#{ fleet: theirs }, "Theirs cannot take Ironium from Home"],
        [#{ partner: away }, "Ours is not at Heap"],
        [#{ partner: ours }, "Ours cannot trade with Ours"],
    ] {
        assert_eq(refusal("load_by_hand", #{ fleet: ours, cargo: "ironium", amount: 1 } + row[0]), row[1]);
    }
    assert_eq(refusal("unload_by_hand", #{ fleet: theirs, cargo: "colonists", amount: 1 }), "Theirs cannot give Colonists to Home by hand");
    assert_eq(all("transfer").len, 1);
}
