// The fixed rules of shipping lines' ships, and how a harvester gets its rule back.

/// The fleet of a new civilian ship, built at a colony of 10 million in Home.
fn build(function, class) {
    let colony = given::colony("", "Home", 0, #{ colonists: 10_000_000, colonist_status: "source" });
    let class = create("ship_class", #{ max_speed: 1000 } + class);
    command("build_civilian", #{ line: "Line", function: function, class: class, colony: colony, name: function }).fleet
}

fn test_each_function_has_its_fixed_rules() {
    for row in [["colony_ship", [[1, 15], [2, 17]]], ["harvester", [[1, 30]]], ["liner", [[1, 29], [2, 24]]], ["freighter", []]] {
        given::fleet();
        let fleet = build(row[0], #{});
        assert_eq([fleet.civilian, fleet.civilian_function, then::rules(fleet.standing)], [true, row[0], row[1]]);
    }
}

fn test_an_nprs_civilian_takes_the_fixed_rules_and_no_group() {
    given::fleet();
    let colony = given::colony("Hive", "Home", 0, #{ race: "Swarm" });
    let args = #{ line: "Line", function: "freighter", class: "Scout", colony: colony, name: "Hauler" };
    assert_eq(refusal("build_civilian", args), "Hive is not a colony of Terrans");
    let fleet = command("build_civilian", args + #{ line: create("shipping_line", #{ race: "Swarm" }) }).fleet;
    assert_eq([fleet.group, fleet.standing.len], [(), 0]);
}

fn test_a_colony_ship_and_a_liner_each_deliver_by_their_rules() {
    for function in ["colony_ship", "liner"] {
        given::fleet();
        build(function, #{ colonist_capacity: 1000 });
        let there = given::colony("There", "Near", 0, #{ colonists: 5, colonist_status: "destination" });
        advance("3d");
        assert_eq(there.colonists, 1005);
    }
}

fn test_a_harvester_gets_its_rule_back_once_more_than_a_month_has_passed_since_the_last_time() {
    given::fleet();
    let fleet = build("harvester", #{});
    let liner = build("liner", #{});
    liner.standing.clear();
    for start in [0, 2_592_001] {
        fleet.standing.clear();
        advance(start + 2_592_000 - now());
        assert(fleet.standing.is_empty);
        advance(1);
        assert_eq(then::rules(fleet.standing), [[1, 30]]);
    }
    advance("31d");
    assert_eq([fleet.standing.len, liner.standing.len], [1, 0]);
}

fn test_the_refresh_takes_a_harvester_to_a_better_giant() {
    given::fleet();
    let fleet = build("harvester", #{ harvest_rate: 1 });
    let poor = given::giant("Poor", "Home", 1e6, #{});
    advance("2d");
    assert_eq([fleet.orbits, fleet.standing.len], [poor, 0]);
    let rich = given::giant("Rich", "Home", 2e6, #{ sorium_accessibility: 1 });
    advance("28d");
    assert_eq(fleet.orbits, poor);
    advance("2d");
    assert_eq([fleet.orbits, fleet.standing.len], [rich, 0]);
}

fn test_an_npr_or_civilian_harvester_on_a_body_without_sorium_gets_the_rule_at_once() {
    // race, shipping line, harvest rate, sorium; then the rules that it has
    let cases = [
        ["Swarm", (), 1, 0, [[1, 30]]], ["Terrans", "Line", 1, 0, [[1, 30]]],
        ["Terrans", (), 1, 0, []], ["Swarm", (), 0, 0, []], ["Swarm", (), 1, 100, []],
    ];
    for row in cases {
        let fleet = given::fleet_of(#{ harvest_rate: row[2] });
        fleet.race = row[0];
        fleet.shipping_line = row[1];
        fleet.put_at(given::giant("", "Home", 0, #{ sorium: row[3] }));
        advance("2d");
        assert_eq(then::rules(fleet.standing), row[4]);
    }
}

fn test_a_harvester_that_drains_its_giant_moves_on() {
    given::fleet();
    let fleet = build("harvester", #{ harvest_rate: 1000, fuel_capacity: 1e6 });
    fleet.ships[0].fuel = 0;
    // A day's harvest of 24,000 litres is 12 tons.
    let first = given::giant("First", "Home", 1e6, #{ sorium: 20, sorium_accessibility: 1 });
    let second = given::giant("Second", "Home", 2e6, #{});
    advance("4d");
    assert_eq([first.sorium, fleet.orbits], [0, second]);
}

fn test_a_harvester_with_an_escort_harvests_and_moves_on_like_any_other() {
    let fleet = given::fleet_of(#{ harvest_rate: 1 });
    fleet.shipping_line = "Line";
    let escort = given::add_ship(fleet, #{ fuel_capacity: 100 }, #{});
    // A hundredth of a ton is 20 litres, which take 20 hours.
    fleet.put_at(given::giant("", "Home", 0, #{ sorium: 0.01, sorium_accessibility: 1 }));
    advance("1d");
    assert_eq([fleet.ships[0].fuel, escort.fuel, then::rules(fleet.standing)], [50_020, 0, [[1, 30]]]);
}
