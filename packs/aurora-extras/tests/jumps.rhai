// `within_jumps`, `refuel_within_jumps` and `leave_hostile_system`.

fn cases_within_jumps() {
    [["Home", 0, true], ["Near", 0, false], ["Near", 1, true], ["Far", 1, false], ["Far", 2, true]]
}

fn test_within_jumps(system, jumps, expected) {
    assert_eq(holds(given::fleet(), "within_jumps", #{ system: system, jumps: jumps }), expected);
}

fn test_a_system_with_no_way_to_it_is_within_no_number_of_jumps() {
    let fleet = given::fleet();
    create("system", #{ name: "Island" });
    assert(!holds(fleet, "within_jumps", #{ system: "Island", jumps: 99 }));
    assert(!holds(fleet, "within_jumps"));
}

fn cases_refuelling_within_jumps() {
    #{
        "here": ["Home", 0, ["refuel_from_colony Base"]],
        "at the limit": ["Far", 2, ["standard_transit to Near", "standard_transit to Far", "refuel_from_colony Base"]],
        "beyond it": ["Far", 1, []],
    }
}

fn test_refuelling_within_jumps(system, jumps, queue) {
    let fleet = given::fleet();
    scene::depot("Base", system, 1e6);
    player::standing(fleet, "refuel_within_jumps", #{ jumps: jumps });
    run_pass("standing");
    assert_eq(then::queue(fleet), queue);
    assert_eq(then::no_destinations(), if queue == [] { 1 } else { 0 });
}

fn cases_leaving_hostiles() {
    // The fleet is in Near, at the jump point to Home.
    #{
        "by the nearest way": [["Near"], "Terrans", "Home"],
        "not into more of them": [["Near", "Home"], "Terrans", "Far"],
        "cornered": [["Near", "Home", "Far"], "Terrans", "Near"],
        "none here": [["Far"], "Terrans", "Near"],
        "seen by another race": [["Near"], "Rivals", "Near"],
    }
}

fn test_leaving_hostiles(systems, race, ends_in) {
    let fleet = given::fleet();
    fleet.put_at(get("jump_point", "to Home"));
    for system in systems { scene::hostile(system, race); }
    player::standing(fleet, "leave_hostile_system", #{});
    advance("2d");
    assert_eq(fleet.system.name, ends_in);
}

fn cases_only_a_rule_that_interrupts_breaks_off_a_refuel() { [[true, "Near"], [false, "Home"]] }

fn test_only_a_rule_that_interrupts_breaks_off_a_refuel(interrupts, ends_in) {
    let fleet = given::fleet();
    scene::depot("Base", "Home", 1e9);
    player::conditional(fleet, "hostile_contact", "leave_hostile_system", #{ interrupts: interrupts });
    player::conditional(fleet, "fuel_50", "refuel_at_colony", #{});
    advance("1h");
    scene::hostile("Home", "Terrans");
    advance("1d");
    assert_eq(fleet.system.name, ends_in);
}
