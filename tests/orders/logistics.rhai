// The orders that fetch or deliver fuel, supplies and overhauls.

/// Offers an order no colony, then unfit ones, then a fit one in another system, then one in its own.
fn check(fleet, order, fit, unfit, actions) {
    for change in unfit + [#{ race: "Rivals" }] { given::colony("Unfit", "Home", 1, fit + change); }
    assert_eq(then::plan(fleet, order), []);
    assert_eq(then::no_destinations(), 1);

    given::colony("There", "Near", 1, fit);
    assert_eq(then::plan(fleet, order), then::in_near(actions.map(|action| `${action} There`)));
    then::logged("As per standing orders Fleet is moving to There");

    given::colony("Farther", "Home", 9e10, fit);
    given::colony("Here", "Home", -8e10, fit);
    assert_eq(then::plan(fleet, order), actions.map(|action| `${action} Here`));
    assert_eq(events()[-1].kind, "orders_assigned");
    then::logged("As per standing orders Fleet is moving to Here");
}

fn warship() {
    let fleet = given::fleet_of(#{ military: true, tons: 6000 });
    given::add_ship(fleet, #{ military: true, tons: 4000 }, #{});
    given::add_ship(fleet, #{ tons: 50_000 }, #{});
    fleet
}

fn test_33_refuel_at_colony() {
    let unfit = [#{ fuel: 0 }, #{ refuelling_station: false }, #{ auto_refuel: false }];
    check(given::fleet(), 33, #{ fuel: 1, refuelling_station: true }, unfit, ["refuel_from_colony"]);
    check(given::fleet(), 33, #{ fuel: 1, spaceport: true }, [], ["refuel_from_colony"]);
}

fn test_43_resupply_at_colony() {
    check(given::fleet(), 43, #{ msp: 1, cargo_shuttles: true }, [#{ msp: 0 }, #{ cargo_shuttles: false }], ["resupply_from_colony"]);
    check(given::fleet(), 43, #{ msp: 1, spaceport: true }, [], ["resupply_from_colony"]);
    check(given::fleet(), 43, #{ msp: 1, maintenance_capacity: 1 }, [], ["resupply_from_colony"]);
}

fn test_53_replenish_at_colony() {
    let actions = ["refuel_and_resupply_from_colony", "load_ordnance_from_colony"];
    check(given::fleet(), 53, #{ fuel: 1, msp: 1, spaceport: true }, [#{ fuel: 0 }, #{ msp: 0 }], actions);
}

fn test_41_overhaul_at_colony() {
    let fit = #{ fuel: 1, maintenance_capacity: 10_000, auto_refuel: false };
    check(warship(), 41, fit, [#{ fuel: 0 }, #{ maintenance_capacity: 9999 }], ["begin_overhaul"]);
}

fn test_51_replenish_and_overhaul() {
    let unfit = [#{ fuel: 0 }, #{ maintenance_capacity: 9999 }, #{ auto_refuel: false }];
    let actions = ["refuel_and_resupply_from_colony", "load_ordnance_from_colony", "begin_overhaul"];
    check(warship(), 51, #{ fuel: 1, maintenance_capacity: 10_000 }, unfit, actions);
}

fn test_32_and_42_transfer_fuel_only_within_the_system() {
    for order in [32, 42] {
        let fleet = given::fleet();
        given::colony("No pumps", "Home", 1, #{});
        given::colony("There", "Near", 1, #{ spaceport: true });
        assert_eq(then::plan(fleet, order), []);
        assert_eq(then::no_destinations(), 0);
        given::colony("Here", "Home", 5, #{ refuelling_station: true });
        let plan = then::plan(fleet, order);
        assert_eq([plan[0], plan.len], ["transfer_fuel_to_colony Here", if order == 42 { 2 } else { 1 }]);
        then::logged("As per conditional orders Fleet is moving to Here");
    }
}

fn test_42_returns_to_a_body_at_the_exact_start_or_else_to_a_waypoint() {
    let fleet = given::fleet();
    given::colony("Here", "Home", 5e6, #{ spaceport: true });
    let giant = given::body("Giant", "Home", 0.5, #{});
    assert_eq(then::plan(fleet, 42)[1], "move_to_location Fleet Return Point");
    let waypoint = get("waypoint", "Fleet Return Point");
    assert_eq([waypoint.purpose, waypoint.x, waypoint.fleet], ["temporary", 0, ()]);
    giant.x = 0;
    assert_eq(then::plan(fleet, 42)[1], "move_to_location Giant");
}

fn tanker(name, system, x, class) {
    given::other_fleet(name, system, x, #{ tanker: true, minimum_fuel: 100 } + class, #{ fuel: 101, msp: 10 })
}

fn test_55_refuel_from_tanker() {
    let fleet = given::fleet_of(#{ tanker: true });
    tanker("Not a tanker", "Home", 1, #{ tanker: false });
    tanker("At its minimum", "Home", 1, #{ minimum_fuel: 101 });
    tanker("Busy", "Home", 1, #{}).enqueue("move_to_location", fleet);
    let foreign = tanker("Foreign", "Home", 1, #{});
    foreign.race = "Rivals";
    assert_eq(then::plan(fleet, 55), []);
    tanker("There", "Near", 1, #{});
    assert_eq(then::plan(fleet, 55), then::in_near(["refuel_from_stationary_tankers There"]));
    tanker("Here", "Home", 9, #{});
    assert_eq(then::plan(fleet, 55), ["refuel_from_stationary_tankers Here"]);
    then::logged("As per standing orders Fleet is moving to Here");
}

/// A fleet of one tanker and supply ship, which turns to another with this order when half its fuel is gone.
fn thirsty_tanker(name, capacity, fuel, order) {
    let class = #{ tanker: true, supply_ship: true, fuel_capacity: capacity };
    let fleet = given::other_fleet(name, "Home", 0, class, #{ fuel: fuel, msp: 10 });
    fleet.conditional = [#{ when: "fuel_50", order: order }];
    fleet
}

fn cases_tankers_do_not_pass_fuel_to_and_fro() {
    #{ "55, equals": [55, 1000, [100, 900]], "56, equals": [56, 1000, [100, 900]], "55, a larger": [55, 1001, [1000, 0]] }
}

fn test_tankers_do_not_pass_fuel_to_and_fro(order, capacity, expected) {
    load("chain");
    let fleets = [thirsty_tanker("Low", 1000, 100, order), thirsty_tanker("High", capacity, 900, order)];
    for day in 0..4 {
        advance("1d");
        assert_eq(fleets.map(|fleet| fleet.ships[0].fuel), expected);
    }
}

fn test_55_a_tanker_draws_on_its_equal_only_if_that_would_not_draw_it_back() {
    load("chain");
    let fleet = thirsty_tanker("Low", 1000, 100, 55);
    let other = thirsty_tanker("High", 1000, 900, 55);
    // Only the tanks of tankers count towards the larger.
    given::add_ship(other, #{ fuel_capacity: 1 }, #{ fuel: 1 });
    assert_eq(then::plan(fleet, 55), []);
    other.ignore_conditional = true;
    assert_eq(then::plan(fleet, 55), ["refuel_from_stationary_tankers High"]);
    other.standing = [#{ order: 55 }];
    assert_eq(then::plan(fleet, 55), []);
    other.ignore_standing = true;
    assert_eq(then::plan(fleet, 55), ["refuel_from_stationary_tankers High"]);
}

fn test_55_a_dormant_rule_does_not_make_a_tanker_unavailable() {
    load("unknown-rules");
    let class = get("ship_class", "Scout");
    class.tanker = true;
    let supplier = get("ship", 1);
    supplier.fuel = 100;
    assert_eq(then::plan(get("fleet", 2), 55), ["refuel_from_stationary_tankers Skips"]);
}

fn test_56_replenish_from_ship() {
    let fleet = given::fleet();
    tanker("Only fuel", "Home", 1, #{});
    tanker("Only supplies", "Home", 1, #{ tanker: false, supply_ship: true });
    tanker("At its minimum", "Home", 1, #{ supply_ship: true, minimum_msp: 10 });
    assert_eq(then::plan(fleet, 56), []);
    let at = |name| [`refuel_from_stationary_tankers ${name}`, `resupply_from_stationary_supply_ship ${name}`];
    tanker("There", "Near", 1, #{ supply_ship: true });
    assert_eq(then::plan(fleet, 56), then::in_near(at.call("There")));
    tanker("Here", "Home", 9, #{ supply_ship: true });
    assert_eq(then::plan(fleet, 56), at.call("Here"));
}

fn test_42_reuses_the_fleets_own_return_point() {
    let fleet = given::fleet();
    given::colony("Here", "Home", 5e6, #{ spaceport: true });
    for trip in 0..2 { assert_eq(then::plan(fleet, 42)[1], "move_to_location Fleet Return Point"); }
    assert_eq(all("waypoint").len, 1);
}
