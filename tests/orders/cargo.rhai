// The orders that load and unload colonists, passengers and mines.

fn check_loading(order, fit, unfit) {
    let fleet = given::fleet_of(#{ colonist_capacity: 1000 });
    for change in unfit + [#{ race: "Rivals" }, #{ colonists: 0 }] { given::colony("Unfit", "Home", 1, fit + change); }
    assert_eq(then::plan(fleet, order), []);
    assert_eq(then::no_destinations(), 0);
    given::colony("There", "Near", 1, fit);
    assert_eq(then::plan(fleet, order), then::in_near(["load_colonists There"]));
    given::colony("Here", "Home", 9, fit);
    assert_eq(then::plan(fleet, order), ["load_colonists Here"]);

    let ship = fleet.ships[0];
    ship.colonists = 1;
    ship.species = "Alien";
    assert_eq(then::plan(fleet, order), []);
    ship.species = "Human";
    assert_eq(then::plan(fleet, order), ["load_colonists Here"]);
    ship.colonists = 1000;
    assert_eq(then::plan(fleet, order), []);
    ship.colonists = 0;
    ship.class.colonist_capacity = 0;
    assert_eq(then::plan(fleet, order), []);
}

fn test_15_load_colonists() {
    check_loading(15, #{ colonists: 5, colonist_status: "source" }, [#{ colonist_status: "stable" }]);
}

fn test_16_load_colonists_at_capital() {
    check_loading(16, #{ colonists: 5, capital: true }, [#{ capital: false, colonist_status: "source" }]);
}

fn test_29_load_passengers() {
    check_loading(29, #{ colonists: 10_000_000 }, [#{ colonists: 9_999_999 }]);
}

fn loaded(fleet) {
    fleet.ships[0].colonists = 1000;
    fleet.ships[0].species = "Human";
    fleet
}

fn destination(name, system, x, fields) {
    given::colony(name, system, x, #{ colonist_status: "destination", colonists: 1 } + fields)
}

fn test_17_unload_colonists() {
    let fleet = loaded(given::fleet());
    destination("Unmarked", "Home", 1, #{ colonist_status: "stable" });
    destination("Alien", "Home", 1, #{ species: "Alien" });
    destination("Foreign", "Home", 1, #{ race: "Rivals" });
    let comet = destination("Comet", "Home", 1, #{});
    comet.body.class = "comet";
    assert_eq(then::plan(fleet, 17), []);
    assert_eq(then::no_destinations(), 1);
    destination("There", "Near", 1, #{});
    assert_eq(then::plan(fleet, 17), then::in_near(["unload_colonists There"]));
    destination("Here", "Home", 9, #{});
    assert_eq(then::plan(fleet, 17), ["unload_colonists Here"]);
    fleet.ships[0].colonists = 0;
    assert_eq(then::plan(fleet, 17), []);
}

fn test_17_prefers_an_unclaimed_colony_anywhere_then_drops_that_test() {
    let fleet = loaded(given::fleet());
    given::claim("Terrans", "unload_colonists", destination("Here", "Home", 1, #{}));
    let there = destination("There", "Near", 1, #{});
    assert_eq(then::plan(fleet, 17), then::in_near(["unload_colonists There"]));
    given::claim("Terrans", "unload_colonists", there);
    assert_eq(then::plan(fleet, 17), ["unload_colonists Here"]);
}

fn test_17_keeps_only_civilians_from_restricted_colonies() {
    let fleet = loaded(given::fleet());
    destination("Base", "Home", 1, #{ restricted: true });
    destination("There", "Near", 1, #{});
    given::notes("Terrans", "Near", #{ restricted: true });
    assert_eq(then::plan(fleet, 17), ["unload_colonists Base"]);
    fleet.shipping_line = "Line";
    assert_eq(then::plan(fleet, 17), []);
}

fn test_17_needs_strictly_more_room_than_it_carries() {
    let fleet = loaded(given::fleet());
    let colony = destination("Here", "Home", 1, #{ colonists: 500 });
    colony.body.capacity = 1500;
    assert_eq(then::plan(fleet, 17), []);
    colony.body.capacity = 1501;
    assert_eq(then::plan(fleet, 17), ["unload_colonists Here"]);
}

fn test_room_is_the_lesser_of_body_and_infrastructure_plus_habitats_less_inbound() {
    given::fleet();
    let colony = destination("Here", "Home", 1, #{ colonists: 100_000, infrastructure: 100, low_gravity_infrastructure: 30 });
    colony.body.capacity = 2_000_000;
    create("population", #{ race: "Rivals", body: colony.body, colonists: 300_000 });
    assert_eq(colonists::room(colony), 1_600_000);
    colony.colony_cost = 2;
    assert_eq(colonists::room(colony), 400_000);
    colony.body.low_gravity = true;
    assert_eq(colonists::room(colony), 50_000);
    colony.body.capacity = 390_000;
    assert_eq(colonists::room(colony), -10_000);
    colony.habitat_capacity = 50_000;
    colony.habitat_colonists = 20_000;
    assert_eq(colonists::room(colony), 20_000);
    loaded(given::claim("Terrans", "unload_colonists", colony));
    loaded(given::claim("Terrans", "move_to_location", colony));
    assert_eq(colonists::room(colony), 19_000);
}

fn test_24_unloads_passengers_only_in_another_system() {
    let fleet = loaded(given::fleet());
    given::colony("Here", "Home", 1, #{ colonists: 5 });
    given::colony("Empty", "Near", 1, #{});
    given::colony("Full", "Near", 1, #{ colonists: 1e9 });
    assert_eq(then::plan(fleet, 24), []);
    given::colony("There", "Near", 9, #{ habitat_colonists: 5, habitat_capacity: 5 });
    assert_eq(then::plan(fleet, 24), then::in_near(["unload_colonists There"]));
    fleet.ships[0].colonists = 0;
    assert_eq(then::plan(fleet, 24), []);
}

fn test_21_load_automated_mine() {
    let fleet = given::fleet_of(#{ cargo_capacity: 25_000 });
    given::colony("No mines", "Home", 1, #{ colonists: 5 });
    given::colony("Mining colony", "Home", 1, #{ automated_mines: 9 });
    let promised = given::colony("Promised", "Home", 1, #{ colonists: 5, automated_mines: 1 });
    let hauler = given::claim("Terrans", "load_installation", promised);
    hauler.queue[0].quantity = 1;
    assert_eq(then::plan(fleet, 21), []);
    given::colony("There", "Near", 1, #{ colonists: 5, automated_mines: 1 });
    assert_eq(then::plan(fleet, 21), then::in_near(["load_installation There"]));
    given::colony("Here", "Home", 9, #{ colonists: 5, automated_mines: 1 });
    assert_eq(then::plan(fleet, 21), ["load_installation Here"]);
    assert_eq(fleet.queue[0].quantity, 1);
    fleet.ships[0].class.cargo_capacity = 24_999;
    assert_eq(then::plan(fleet, 21), []);
}

fn test_22_deliver_automated_mine() {
    let fleet = given::fleet();
    fleet.ships[0].automated_mines = 1;
    given::colony("Inhabited", "Home", 1, #{ colonists: 5, automated_mines: 3 });
    given::colony("Outpost", "Home", 1, #{});
    assert_eq(then::plan(fleet, 22), []);
    given::colony("There", "Near", 1, #{ automated_mines: 1 });
    assert_eq(then::plan(fleet, 22), then::in_near(["unload_installation There"]));
    given::colony("Here", "Home", 9, #{ mining_colony: true });
    assert_eq(then::plan(fleet, 22), ["unload_installation Here"]);
    fleet.ships[0].automated_mines = 0;
    assert_eq(then::plan(fleet, 22), []);
}

fn test_24_passes_over_other_species_comets_and_for_civilians_restricted_colonies() {
    let fleet = loaded(given::fleet());
    given::colony("Alien", "Near", 1, #{ colonists: 5, species: "Alien" });
    let comet = given::colony("Comet", "Near", 1, #{ colonists: 5 });
    comet.body.class = "comet";
    given::colony("Base", "Near", 9, #{ colonists: 5, restricted: true });
    assert_eq(then::plan(fleet, 24), then::in_near(["unload_colonists Base"]));
    fleet.shipping_line = "Line";
    assert_eq(then::plan(fleet, 24), []);
}

fn cases_one_person_makes_a_colony_inhabited() {
    #{ "15": [15, "load_colonists"], "21": [21, "load_installation"] }
}

fn test_one_person_makes_a_colony_inhabited(order, action) {
    let fleet = given::fleet_of(#{ colonist_capacity: 10, cargo_capacity: 25_000 });
    given::colony("Here", "Home", 1, #{ colonists: 1, colonist_status: "source", automated_mines: 1 });
    assert_eq(then::plan(fleet, order), [`${action} Here`]);
}

fn test_only_fleets_that_will_unload_take_up_room() {
    given::fleet();
    let colony = destination("Here", "Home", 1, #{ colonists: 0 });
    colony.body.capacity = 5000;
    loaded(given::claim("Terrans", "move_to_location", colony));
    assert_eq(colonists::room(colony), 5000);
    loaded(given::claim("Terrans", "unload_colonists", colony));
    assert_eq(colonists::room(colony), 4000);
}
