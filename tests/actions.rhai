// What each move action does, and how long it takes. The targets are where the fleet already is.

fn test_a_transit_explores_the_jump_point_and_notes_the_entry() {
    let fleet = given::fleet();
    let point = get("jump_point", "to Near");
    for end in [point, point.link] { end.explored_by.clear(); }
    fleet.enqueue("standard_transit", point);
    then::takes(fleet, 3600);
    assert_eq([fleet.system.name, fleet.y, fleet.entry_point], ["Near", 0, point.link]);
    assert(fleet.race in point.explored_by && fleet.race in point.link.explored_by);
}

fn test_a_transit_fails_without_a_drive_or_a_stable_point() {
    let fleet = given::fleet();
    let point = get("jump_point", "to Near");
    point.stabilised = false;
    fleet.enqueue("standard_transit", point);
    advance("1d");
    assert_eq([fleet.system.name, then::texts_of(fleet)], ["Home", ["Fleet has no jump drive, and to Near is not stabilised"]]);
}

fn test_a_lagrange_jump_takes_no_time_or_fuel() {
    let fleet = given::fleet();
    let points = [0, 5e9].map(|x| given::place("lagrange_point", "", "Home", x, #{}));
    fleet.enqueue("lagrange_jump", points[0], #{ exit: points[1] });
    advance(1);
    assert_eq([fleet.x, fleet.ships[0].fuel], [5e9, 50_000]);
}

fn test_a_body_takes_a_tenth_of_its_radius_in_points_and_a_gas_giant_a_hundredth() {
    for row in [[false, 300], [true, 30]] {
        let fleet = given::fleet_of(#{ geo_survey: 1 });
        given::add_ship(fleet, #{ geo_survey: 1 }, #{});
        let body = given::body("Body", "Home", 0, #{ radius: 6000, gas_giant: row[0] });
        fleet.enqueue("geological_survey", body);
        then::takes(fleet, row[1] * 3600);
        assert_eq(body.surveyed_by, [fleet.race]);
    }
}

fn test_a_survey_is_shared_with_treaty_partners() {
    let fleet = given::fleet_of(#{ geo_survey: 1 });
    get("race", "Rivals").geo_treaties.push(fleet.race);
    let body = given::body("Body", "Home", 0, #{ radius: 10 });
    fleet.enqueue("geological_survey", body);
    advance("1d");
    assert_eq(body.surveyed_by.map(|race| race.name), ["Terrans", "Rivals"]);
}

fn test_a_survey_location_takes_400_points() {
    let fleet = given::fleet_of(#{ grav_survey: 2 });
    let location = given::location("", "Home", 0);
    fleet.enqueue("gravitational_survey", location);
    then::takes(fleet, 200 * 3600);
    assert_eq(location.surveyed_by, [fleet.race]);
}

fn test_work_fails_without_the_equipment() {
    let cases = [
        ["geological_survey", "body", "Fleet has no geological survey sensors"],
        ["gravitational_survey", "survey_location", "Fleet has no gravitational survey sensors"],
        ["salvage", "wreck", "Fleet has no salvage module"],
        ["stabilise_jump_point", "jump_point", "Fleet cannot stabilise a jump point"],
    ];
    for row in cases {
        let fleet = given::fleet();
        fleet.enqueue(row[0], given::place(row[1], "", "Home", 0, #{}));
        advance(1);
        assert_eq([fleet.queue.len, then::texts()[-1]], [0, row[2]]);
    }
}

fn test_a_colony_fuels_every_ship_at_once_at_50000_litres_an_hour() {
    let fleet = given::fleet();
    given::add_ship(fleet, #{ fuel_capacity: 100_000 }, #{});
    let colony = given::colony("", "Home", 0, #{ fuel: 1e6, msp: 1e6 });
    fleet.enqueue("refuel_from_colony", colony);
    then::takes(fleet, 7200);
    assert_eq([fleet.ships.map(|ship| ship.fuel), colony.fuel, colony.msp], [[100_000, 100_000], 850_000, 1e6]);
}

fn test_a_colony_gives_no_more_than_it_has() {
    let fleet = given::fleet();
    let colony = given::colony("", "Home", 0, #{ fuel: 25_000 });
    fleet.enqueue("refuel_from_colony", colony);
    then::takes(fleet, 1800);
    assert_eq([fleet.ships[0].fuel, colony.fuel], [75_000, 0]);
}

fn test_supplies_and_ordnance_take_20_seconds_a_point_over_the_handling_rate() {
    let fleet = given::fleet_of(#{ handling_rate: 2, ordnance_capacity: 30 });
    let colony = given::colony("", "Home", 0, #{ msp: 800, ordnance: 100 });
    fleet.enqueue("resupply_from_colony", colony);
    then::takes(fleet, 5000);
    fleet.enqueue("load_ordnance_from_colony", colony);
    then::takes(fleet, 300);
    assert_eq([fleet.ships[0].msp, fleet.ships[0].ordnance, colony.msp, colony.ordnance], [1000, 30, 300, 70]);
}

fn test_refuelling_and_resupplying_together_takes_the_longer_of_the_two() {
    let fleet = given::fleet();
    fleet.enqueue("refuel_and_resupply_from_colony", given::colony("", "Home", 0, #{ fuel: 1e6, msp: 1e6 }));
    then::takes(fleet, 10_000);
    assert_eq([fleet.ships[0].fuel, fleet.ships[0].msp], [100_000, 1000]);
}

fn supplier() {
    let class = #{ tanker: true, minimum_fuel: 5000, supply_ship: true, minimum_msp: 100 };
    given::other_fleet("Supplier", "Home", 0, class, #{ fuel: 30_000, msp: 300 })
}

fn test_a_tanker_and_a_supply_ship_keep_their_minimum() {
    let fleet = given::fleet();
    let supplier = supplier();
    fleet.enqueue("refuel_from_stationary_tankers", supplier);
    then::takes(fleet, 1800);
    fleet.enqueue("resupply_from_stationary_supply_ship", supplier);
    then::takes(fleet, 4000);
    assert_eq([fleet, supplier].map(|each| [each.ships[0].fuel, each.ships[0].msp]), [[75_000, 700], [5000, 100]]);
}

fn test_refuelling_fails_if_the_tanker_leaves() {
    let fleet = given::fleet();
    let supplier = supplier();
    fleet.enqueue("refuel_from_stationary_tankers", supplier);
    advance(60);
    supplier.enqueue("move_to_location", given::body("", "Home", 1e9, #{}));
    advance("1d");
    assert_eq([fleet.ships[0].fuel, then::texts_of(fleet)], [50_000, ["Supplier has moved away from Fleet"]]);
}

fn test_only_spare_fuel_is_transferred_to_a_colony() {
    let fleet = given::fleet();
    given::add_ship(fleet, #{ tanker: true, minimum_fuel: 10_000 }, #{ fuel: 110_000 });
    let colony = given::colony("", "Home", 0, #{ fuel: 5 });
    fleet.enqueue("transfer_fuel_to_colony", colony);
    then::takes(fleet, 7200);
    assert_eq([fleet.ships.map(|ship| ship.fuel), colony.fuel], [[50_000, 10_000], 100_005]);
}

fn test_an_overhaul_rewinds_the_clock_and_rests_the_crew() {
    let fleet = given::fleet_of(#{ planned_deployment: 1 });
    set_time("40d");
    fleet.enqueue("begin_overhaul", given::colony("", "Home", 0, #{}));
    advance("1d");
    assert(!fleet.in_service && holds(fleet, "deployment_exceeded"));
    then::takes(fleet, 9 * 86_400);
    assert(fleet.in_service && !holds(fleet, "deployment_exceeded"));
    assert_eq(fleet.ships[0].last_overhaul, 50 * 86_400);
}

fn test_a_fleet_in_overhaul_does_not_leave() {
    let fleet = given::fleet();
    fleet.ships[0].overhaul_ends = 200_000;
    fleet.enqueue("move_to_location", given::body("", "Home", 3.6e6, #{}));
    then::takes(fleet, 203_600);
}

fn test_colonists_take_10_seconds_each_over_the_handling_rate() {
    let fleet = given::fleet_of(#{ colonist_capacity: 1000, handling_rate: 4 });
    let source = given::colony("", "Home", 0, #{ colonists: 5000 });
    let home = given::colony("", "Home", 0, #{ habitat_capacity: 300 });
    home.body.capacity = 800;
    fleet.enqueue("load_colonists", source);
    then::takes(fleet, 2500);
    assert_eq([source.colonists, fleet.colonists, fleet.species.name], [4000, 1000, "Human"]);
    fleet.enqueue("unload_colonists", home);
    then::takes(fleet, 2500);
    assert_eq([home.colonists, home.habitat_colonists, fleet.colonists, fleet.species], [800, 200, 0, ()]);
}

fn test_species_are_never_mixed() {
    for action in ["load_colonists", "unload_colonists"] {
        let fleet = given::fleet();
        given::add_ship(fleet, #{ colonist_capacity: 100 }, #{ colonists: 10, species: "Alien" });
        let colony = given::colony("", "Home", 0, #{ colonists: 50 });
        fleet.enqueue(action, colony);
        advance("1d");
        assert_eq([fleet.colonists, colony.colonists, events()[-1].kind], [10, 50, "orders_not_possible"]);
    }
}

fn test_a_mine_is_25000_cargo_points() {
    let fleet = given::fleet_of(#{ cargo_capacity: 75_000, handling_rate: 10 });
    let source = given::colony("", "Home", 0, #{ automated_mines: 5 });
    let site = given::colony("", "Home", 0, #{});
    fleet.enqueue("load_installation", source, #{ quantity: 1 });
    then::takes(fleet, 50_000);
    fleet.enqueue("load_installation", source);
    then::takes(fleet, 100_000);
    fleet.enqueue("unload_installation", site);
    then::takes(fleet, 150_000);
    assert_eq([source.automated_mines, site.automated_mines, fleet.ships[0].automated_mines], [2, 3, 0]);
}

fn test_salvage_breaks_up_the_wreck_and_a_rival_finds_it_gone() {
    let fleet = given::fleet_of(#{ salvage_rate: 500 });
    let wreck = given::place("wreck", "", "Home", 0, #{ tons: 1500 });
    let rival = given::other_fleet("Rival", "Home", 0, #{ salvage_rate: 100 }, #{});
    for each in [fleet, rival] { each.enqueue("salvage", wreck); }
    then::takes(fleet, 3 * 86_400);
    advance("1h");
    assert_eq([exists(wreck), fleet.salvaged, rival.salvaged, rival.queue.len], [false, 1500, 0, 0]);
}

fn test_survivors_come_aboard() {
    let fleet = given::fleet();
    fleet.enqueue("rescue_survivors", given::place("lifepod", "", "Home", 0, #{ crew: 40 }));
    then::takes(fleet, 400);
    assert_eq([fleet.ships[0].survivors, all("lifepod").len], [40, 0]);
}

fn test_stabilising_works_in_one_direction() {
    let fleet = given::fleet_of(#{ stabilisation_days: 20 });
    given::add_ship(fleet, #{ stabilisation_days: 10 }, #{});
    let point = given::place("jump_point", "", "Home", 0, #{ link: given::place("jump_point", "", "Far", 0, #{}) });
    fleet.enqueue("stabilise_jump_point", point);
    then::takes(fleet, 864_000);
    assert(point.stabilised && !point.link.stabilised);
}

fn test_landing_puts_assigned_ships_aboard_their_mothership() {
    let fleet = given::fleet();
    let fighter = fleet.ships[0];
    let carrier = given::other_fleet("Carrier", "Home", 3.6e6, #{ max_speed: 3000 }, #{});
    let mothership = carrier.ships[0];
    fighter.assigned_mothership = mothership;
    given::add_ship(fleet, #{}, #{ mothership: fighter });
    fleet.enqueue("land_on_assigned_mothership_squadron", carrier);
    then::takes(fleet, 3600);
    assert_eq([fighter.mothership, fighter.fleet, carrier.max_speed, exists(fleet)], [mothership, carrier, 3000, false]);
}

fn test_joining_hands_over_every_ship() {
    let fleet = given::fleet();
    let other = given::other_fleet("Other", "Home", 3.6e6, #{}, #{});
    fleet.enqueue("join_fleet", other);
    then::takes(fleet, 3600);
    assert_eq([other.ships.len, exists(fleet)], [2, false]);
}

fn test_an_idle_harvester_turns_sorium_into_fuel_until_it_is_full() {
    let fleet = given::fleet_of(#{ harvest_rate: 1000 });
    let giant = given::body("", "Home", 0, #{ gas_giant: true, sorium: 100, sorium_accessibility: 0.5 });
    fleet.put_at(giant);
    advance("1d");
    assert_eq(fleet.ships[0].fuel, 50_000);
    giant.surveyed_by.push(fleet.race);
    advance("1d");
    assert_eq([fleet.ships[0].fuel, giant.sorium], [62_000, 94]);
    advance("9d");
    assert_eq([fleet.ships[0].fuel, giant.sorium], [100_000, 75]);
}

fn test_scarce_fuel_is_shared_by_need() {
    let fleet = given::fleet();
    given::add_ship(fleet, #{ fuel_capacity: 150_000 }, #{});
    fleet.enqueue("refuel_from_colony", given::colony("", "Home", 0, #{ fuel: 20_000 }));
    advance("1d");
    assert_eq(fleet.ships.map(|ship| ship.fuel), [55_000, 15_000]);
}

fn test_two_tankers_with_no_minimum_each_get_back_to_where_they_were() {
    let fleet = given::fleet_of(#{ tanker: true });
    let other = given::place("fleet", "Other", "Home", 0, #{ race: "Terrans" });
    create("ship", #{ fleet: other, class: "Scout", fuel: 90_000 });
    given::colony("Depot", "Home", 3.6e7, #{ spaceport: true });
    for each in [fleet, other] { then::plan(each, 42); each.standing.clear(); }
    advance("2d");
    assert_eq([fleet.x, other.x, fleet.queue.len, other.queue.len], [0, 0, 0, 0]);
    assert_near(get("population", "Depot").fuel, 140_000 - 2 * 250, 0.01);
}

fn test_a_fleet_cannot_join_itself() {
    let fleet = given::fleet();
    fleet.enqueue("join_fleet", fleet);
    then::fails(fleet, "Fleet cannot join itself");
}

fn test_a_lagrange_jump_cannot_leave_the_system() {
    let fleet = given::fleet();
    let points = ["Home", "Near"].map(|system| given::place("lagrange_point", "", system, 0, #{}));
    fleet.enqueue("lagrange_jump", points[0], #{ exit: points[1] });
    then::fails(fleet, "Fleet has no Lagrange point to jump to");
    assert_eq(fleet.system.name, "Home");
}

fn test_a_transit_fails_at_a_jump_point_with_no_other_end() {
    let fleet = given::fleet();
    fleet.enqueue("standard_transit", given::place("jump_point", "Dead End", "Home", 0, #{ stabilised: true }));
    then::fails(fleet, "Fleet cannot transit Dead End, which leads nowhere");
}

fn cases_only_a_whole_mine_is_loaded() {
    #{ "no mine": [0, 25_000], "half a mine": [0.5, 25_000], "too small a hold": [1, 24_999] }
}

fn test_only_a_whole_mine_is_loaded(mines, hold) {
    let fleet = given::fleet_of(#{ cargo_capacity: hold });
    fleet.enqueue("load_installation", given::colony("Source", "Home", 0, #{ automated_mines: mines }));
    then::fails(fleet, "Fleet cannot load an automated mine at Source");
}

fn test_only_ships_with_holds_share_the_handling() {
    let fleet = given::fleet_of(#{ handling_rate: 100 });
    for rate in [4, 6] { given::add_ship(fleet, #{ cargo_capacity: 25_000, handling_rate: rate }, #{}); }
    fleet.enqueue("load_installation", given::colony("", "Home", 0, #{ automated_mines: 5 }));
    then::takes(fleet, 2 * 25_000 * 20 / 10);
    assert_eq(fleet.ships.map(|ship| ship.automated_mines), [0, 1, 1]);
}

fn cases_ordnance_and_supplies_only_top_up() {
    #{
        "half full": ["load_ordnance_from_colony", "ordnance", 500, 1000],
        "full magazines": ["load_ordnance_from_colony", "ordnance", 1000, 1000],
        "no magazines": ["load_ordnance_from_colony", "ordnance", 0, 0],
        "full stores": ["resupply_from_colony", "msp", 1000, 1000],
    }
}

fn test_ordnance_and_supplies_only_top_up(action, store, aboard, capacity) {
    let fleet = given::fleet();
    let ship = fleet.ships[0];
    ship.class[`${store}_capacity`] = capacity;
    ship[store] = aboard;
    let colony = given::colony("", "Home", 0, #{ ordnance: 5000, msp: 5000 });
    fleet.enqueue(action, colony);
    advance((capacity - aboard) * 20 + 0.5);
    assert_eq([fleet.queue.len, ship[store], colony[store]], [0, capacity, 5000 - (capacity - aboard)]);
}

fn test_an_unknown_store_is_an_error_that_names_it() {
    let fleet = given::fleet();
    let error = "";
    try { stores::seconds(fleet, "rum", 1); } catch (thrown) { error = thrown; }
    assert_eq(error, "there is no store rum");
}

fn test_tankers_are_drawn_on_one_after_another() {
    let fleet = given::fleet();
    let supplier = supplier();
    for count in 0..2 { given::add_ship(supplier, #{ tanker: true }, #{ fuel: 40_000 }); }
    fleet.enqueue("refuel_from_stationary_tankers", supplier);
    then::takes(fleet, 3600);
    assert_eq([fleet.ships[0].fuel, supplier.ships.map(|ship| ship.fuel)], [100_000, [5000, 15_000, 40_000]]);
}

fn cases_a_tanker_must_stay_within_a_kilometre() {
    #{ "at the limit": [1, 75_000], "beyond it": [1.5, 50_000] }
}

fn test_a_tanker_must_stay_within_a_kilometre(km, fuel) {
    let fleet = given::fleet();
    let supplier = supplier();
    fleet.enqueue("refuel_from_stationary_tankers", supplier);
    advance(60);
    supplier.x = km;
    advance("1h");
    assert_eq([fleet.queue.len, fleet.ships[0].fuel], [0, fuel]);
}

fn test_a_harvester_gives_its_fuel_though_it_is_no_tanker() {
    let fleet = given::fleet_of(#{ harvest_rate: 1, minimum_fuel: 10_000 });
    let colony = given::colony("", "Home", 0, #{});
    fleet.enqueue("transfer_fuel_to_colony", colony);
    advance("1h");
    assert_eq([fleet.ships[0].fuel, colony.fuel], [10_000, 40_000]);
}

/// The days on which each ship was last overhauled, and the days that an overhaul begun on day 100 takes.
fn cases_an_overhaul_takes_a_quarter_of_the_longest_time_since_the_last() {
    #{ "two ships": [[92, 80], 5], "just over the least": [[94], 1.5], "a day at least": [[99], 1] }
}

fn test_an_overhaul_takes_a_quarter_of_the_longest_time_since_the_last(overhauled, days) {
    let fleet = given::fleet();
    delete(fleet.ships[0]);
    for day in overhauled { given::add_ship(fleet, #{}, #{ last_overhaul: day * 86_400 }); }
    set_time("100d");
    fleet.enqueue("begin_overhaul", given::colony("", "Home", 0, #{}));
    then::takes(fleet, days * 86_400);
    assert(fleet.in_service);
}

fn test_one_ship_in_overhaul_holds_the_whole_fleet() {
    let fleet = given::fleet();
    given::add_ship(fleet, #{}, #{ overhaul_ends: 7200 });
    fleet.enqueue("move_to_location", given::body("", "Home", 3.6e6, #{}));
    then::takes(fleet, 7200 + 3600);
}

fn test_survivors_take_10_seconds_each_over_the_handling_rate() {
    let fleet = given::fleet_of(#{ handling_rate: 4 });
    fleet.enqueue("rescue_survivors", given::place("lifepod", "", "Home", 0, #{ crew: 40 }));
    then::takes(fleet, 100);
}

fn test_a_ship_has_a_species_only_while_it_has_colonists() {
    let fleet = given::fleet();
    let liner = given::add_ship(fleet, #{ colonist_capacity: 1 }, #{});
    let colony = given::colony("", "Home", 0, #{ colonists: 50 });
    fleet.enqueue("load_colonists", colony);
    then::takes(fleet, 10);
    assert_eq([fleet.ships[0].species, liner.species, fleet.species], [(), colony.species, colony.species]);
    fleet.enqueue("unload_colonists", colony);
    then::takes(fleet, 10);
    assert_eq([liner.species, liner.colonists, colony.colonists], [(), 0, 50]);
}

fn cases_even_one_alien_is_not_mixed_in() {
    #{
        "loading": ["load_colonists", "Fleet carries colonists of another species"],
        "unloading": ["unload_colonists", "Fleet carries colonists of another species than Colony"],
    }
}

fn test_even_one_alien_is_not_mixed_in(action, reason) {
    let fleet = given::fleet();
    given::add_ship(fleet, #{ colonist_capacity: 100 }, #{ colonists: 1, species: "Alien" });
    fleet.enqueue(action, given::colony("Colony", "Home", 0, #{ colonists: 50 }));
    then::fails(fleet, reason);
}

fn test_unloading_nobody_is_no_failure() {
    let fleet = given::fleet();
    fleet.enqueue("unload_colonists", given::colony("", "Home", 0, #{}));
    advance(1);
    assert_eq(then::texts_of(fleet), ["Fleet has completed its orders"]);
}

/// The room on the surface and the people in a habitat for 300; then where 100 colonists go.
fn cases_colonists_go_to_the_surface_and_then_to_habitats() {
    #{
        "room on the surface": [100, 0, 100, 0],
        "one too many": [99, 0, 99, 1],
        "a full surface": [0, 0, 0, 100],
        "an overfull surface": [-50, 0, 0, 100],
        "too little room in both": [10, 260, 60, 40],
    }
}

fn test_colonists_go_to_the_surface_and_then_to_habitats(room, in_habitat, to_surface, to_habitat) {
    let fleet = given::fleet();
    given::add_ship(fleet, #{ colonist_capacity: 100 }, #{ colonists: 100, species: "Human" });
    let colony = given::colony("", "Home", 0, #{ colonists: 1000, habitat_capacity: 300, habitat_colonists: in_habitat });
    colony.body.capacity = 1000 + room;
    fleet.enqueue("unload_colonists", colony);
    then::takes(fleet, 1000);
    assert_eq([colony.colonists - 1000, colony.habitat_colonists - in_habitat], [to_surface, to_habitat]);
}

fn test_a_colony_goes_by_its_own_name_or_else_its_bodys() {
    given::fleet();
    let body = given::body("Mars", "Home", 0, #{});
    let labels = ["", "Olympus"].map(|name| label(create("population", #{ name: name, race: "Terrans", body: body })));
    assert_eq(labels, ["Mars", "Olympus"]);
}

fn test_a_fleet_with_no_ships_rescues_nobody() {
    let fleet = given::fleet();
    let lifepod = given::place("lifepod", "", "Home", 0, #{ crew: 40 });
    fleet.enqueue("rescue_survivors", lifepod);
    delete(fleet.ships[0]);
    run_pass("movement");
    assert_eq([exists(lifepod), then::texts_of(fleet)], [true, ["Fleet has no ship to take survivors aboard"]]);
}

fn test_a_ship_with_no_module_does_not_hasten_stabilising() {
    let fleet = given::fleet();
    given::add_ship(fleet, #{ stabilisation_days: 1 }, #{});
    let point = given::place("jump_point", "", "Home", 0, #{});
    fleet.enqueue("stabilise_jump_point", point);
    then::takes(fleet, 86_400);
    assert(point.stabilised);
}
