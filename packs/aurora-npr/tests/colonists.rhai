// The three choices of Unload Colonists: NPR-16 to NPR-33.

/// Puts 1,000 humans aboard a fleet.
fn board(fleet) {
    let ship = fleet.ships[0];
    ship.species = "Human";
    ship.colonists = 1000;
    fleet
}

fn ark() {
    board(given::fleet())
}

/// Where the order sends the fleet, or `()`.
fn choice(fleet) {
    then::plan(fleet, "unload_colonists_by_need");
    fleet.queue.last()?.target?.name
}

fn small(name, system, x) {
    given::colony(name, system, x, #{ colonists: 1e6 })
}

fn marked(name, system, x) {
    given::colony(name, system, x, #{ colonists: 30e6, colonist_status: "destination" })
}

/// Sends another 1,000 colonists to a colony.
fn expect(colony) {
    board(given::claim("Terrans", "unload_colonists", colony));
    colony
}

/// Checks that a field must be above a value for the colony to be chosen.
fn needs_more_than(fleet, entity, field, value) {
    entity[field] = value;
    assert_eq(choice(fleet), ());
    entity[field] = value + 1;
    assert_ne(choice(fleet), ());
}

fn test_npr_16_one_order_serves_players_lines_and_nprs() {
    let fleet = ark();
    let colony = small("Town", "Home", 1);
    assert_eq(choice(fleet), "Town");
    fleet.race.npr = true;
    assert_eq(choice(fleet), "Town");

    let class = create("ship_class", #{ colonist_capacity: 1000, max_speed: 1000 });
    let civilian = command("build_civilian", #{ colony: colony, class: class, name: "Ark", line: "Line", function: "colony_ship" }).fleet;
    board(civilian);
    run_pass("standing");
    assert_eq(then::queue(civilian), ["unload_colonists Town"]);
    assert_eq(fired().pop().order, "unload_colonists_by_need");
}

fn test_npr_17_first_choice_is_small_with_no_colony_fleet_inbound() {
    let fleet = ark();
    marked("Marked", "Home", 1);
    expect(small("Expecting", "Home", 2));
    given::claim("Terrans", "move_to_location", small("Visited", "Home", 3));
    assert_eq(choice(fleet), "Visited");
}

fn test_npr_18_the_present_system_comes_first_and_then_the_empire() {
    let fleet = ark();
    small("Two jumps", "Far", 1);
    assert_eq(then::plan(fleet, "unload_colonists_by_need"), then::in_near(["standard_transit to Far", "unload_colonists Two jumps"]));
    small("One jump", "Near", 1e9);
    assert_eq(choice(fleet), "One jump");
    small("Here", "Home", 1e11);
    assert_eq(choice(fleet), "Here");
}

fn test_npr_19_second_choice_allows_an_inbound_fleet() {
    let fleet = ark();
    marked("Marked", "Home", 1);
    expect(small("Expecting", "Home", 2));
    assert_eq(choice(fleet), "Expecting");
}

fn test_npr_20_third_choice_is_a_colonist_destination() {
    let fleet = ark();
    given::colony("Stable", "Home", 1, #{ colonists: 30e6 });
    assert_eq(choice(fleet), ());
    assert_eq(then::no_destinations(), 1);
    expect(marked("Marked", "Near", 1));
    assert_eq(choice(fleet), "Marked");
}

fn test_npr_21_the_mark_needs_25_million_which_is_too_many_for_the_other_choices() {
    let fleet = ark();
    let colony = given::colony("Town", "Home", 1, #{ colonists: 24_999_999 });
    let mark = #{ colony: colony, status: "destination" };
    assert_eq(choice(fleet), "Town");
    assert_eq(refusal("set_colonist_status", mark), "Town is too small to be marked as a Colonist Destination");
    colony.colonists = 25_000_000;
    assert_eq(choice(fleet), ());
    command("set_colonist_status", mark);
    assert_eq(choice(fleet), "Town");
}

fn test_npr_22_each_choice_covers_the_empire_and_ties_go_to_the_lowest_id() {
    let fleet = ark();
    marked("Third", "Home", 1);
    expect(small("Second", "Near", 1));
    assert_eq(choice(fleet), "Second");
    small("Farther", "Far", 6);
    small("Older", "Far", 5);
    small("Newer", "Far", -5);
    assert_eq(choice(fleet), "Older");
}

fn test_npr_23_order_17_stays_as_a_row_of_its_own() {
    let fleet = ark();
    fleet.shipping_line = "Line";
    let comet = small("Comet", "Home", 1);
    comet.body.class = "comet";
    given::colony("Base", "Home", 2, #{ restricted: true });
    marked("Marked", "Home", 3);
    assert_eq(then::plan(fleet, 17), ["unload_colonists Marked"]);
    assert_eq(choice(fleet), "Comet");
    delete(comet);
    assert_eq(choice(fleet), "Base");
    set("orders.unload_colonists_by_need.params.exclusions", true);
    assert_eq(choice(fleet), "Marked");
}

fn test_npr_24_another_species_is_unsuitable() {
    let fleet = ark();
    given::colony("Alien", "Home", 1, #{ species: "Alien" });
    assert_eq(choice(fleet), ());
    fleet.ships[0].species = "Alien";
    assert_eq(choice(fleet), "Alien");
}

fn test_npr_25_room_on_the_body_counts_every_population() {
    let fleet = ark();
    let body = small("Town", "Home", 1).body;
    create("population", #{ race: "Rivals", body: body, colonists: 2e6 });
    needs_more_than(fleet, body, "capacity", 3_001_000);
}

fn test_npr_26_room_in_infrastructure_depends_on_gravity() {
    let fleet = ark();
    // At a cost of 2, 100 units support 500,000 people, which leaves room for exactly 1,000.
    let colony = given::colony("Town", "Home", 1, #{ colonists: 499_000, colony_cost: 2, low_gravity_infrastructure: 1e6 });
    needs_more_than(fleet, colony, "infrastructure", 100);
    colony.body.low_gravity = true;
    needs_more_than(fleet, colony, "low_gravity_infrastructure", 100);
}

fn test_npr_27_the_lesser_of_body_and_infrastructure_counts() {
    let fleet = ark();
    let colony = given::colony("Town", "Home", 1, #{ colonists: 9000, colony_cost: 1 });
    needs_more_than(fleet, colony, "infrastructure", 1);
    colony.infrastructure = 1e6;
    needs_more_than(fleet, colony.body, "capacity", 10_000);
}

fn test_npr_28_free_habitat_is_added_to_that_minimum() {
    let fleet = ark();
    let colony = given::colony("Town", "Home", 1, #{ colony_cost: 1, habitat_colonists: 4000 });
    colony.body.capacity = 0;
    needs_more_than(fleet, colony, "habitat_capacity", 5000);
}

fn test_npr_29_inbound_colonists_are_subtracted() {
    let fleet = ark();
    let town = expect(small("Town", "Home", 1));
    needs_more_than(fleet, town.body, "capacity", 1_002_000);
    delete(town);
    needs_more_than(fleet, expect(marked("City", "Home", 2)).body, "capacity", 30_002_000);
}

fn test_npr_30_room_must_be_more_than_the_colonists_carried() {
    let fleet = ark();
    needs_more_than(fleet, small("Town", "Home", 1).body, "capacity", 1_001_000);
}

fn test_npr_31_no_cost_means_no_infrastructure_limit_and_room_can_be_negative() {
    let fleet = ark();
    let colony = small("Town", "Home", 1);
    assert_eq([colony.infrastructure, choice(fleet)], [0, "Town"]);
    colony.body.capacity = 995_000;
    needs_more_than(fleet, colony, "habitat_capacity", 6000);
}

fn test_npr_32_later_fleets_see_orders_given_in_the_same_increment() {
    let fleets = [ark()];
    for name in ["Second", "Third", "Fourth"] { fleets.push(board(given::other_fleet(name, "Home", 0, #{}, #{}))); }
    for fleet in fleets { fleet.standing = [#{ order: "unload_colonists_by_need" }]; }
    for plan in [["Roomy", 1, 1_002_001], ["Tight", 2, 1_001_001]] {
        let body = small(plan[0], "Home", plan[1]).body;
        body.capacity = plan[2];
    }
    run_pass("standing");
    assert_eq(fleets.map(|fleet| fleet.queue.first()?.target?.name), ["Roomy", "Tight", "Roomy", ()]);
}

fn test_npr_33_a_liner_never_unloads_in_its_present_system() {
    let fleet = ark();
    fleet.civilian_function = "liner";
    civilians::assign_rules(fleet);
    small("Here", "Home", 1);
    run_pass("standing");
    assert_eq(then::queue(fleet), []);
    small("There", "Near", 1);
    run_pass("standing");
    assert_eq(then::queue(fleet), then::in_near(["unload_colonists There"]));
}

fn test_colonists_are_not_landed_at_a_small_source_of_them() {
    let fleet = ark();
    command("set_colonist_status", #{ colony: small("Source", "Home", 1), status: "source" });
    small("Town", "Home", 2);
    assert_eq(choice(fleet), "Town");
}
