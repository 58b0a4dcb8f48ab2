// Each fleet of the demo does what it is there to show.

/// What a fleet has carried out, as "action at target".
fn deeds(name) {
    let mark = ` ${name}: done `;
    trace().filter(|line| line.contains(mark)).map(|line| line.split(mark)[1])
}

fn test_the_demo() {
    load("demo");
    advance("120d");
    assert(!events().some(|event| event.kind == "out_of_fuel"));

    let patrol = deeds("Patrol");
    assert("refuel_from_colony at Earth" in patrol);
    let lap = ["patrol at Mars", "patrol at Jupiter", "patrol at Sol Gate"];
    let stops = patrol.filter(|deed| deed in lap);
    assert(stops.len > 9);
    for (stop, index) in stops { assert_eq(stop, lap[index % 3]); }

    assert_eq(deeds("Survey 1"), ["Achilles", "Hektor", "Nestor"].map(|name| `geological_survey at ${name}`));
    assert_eq(deeds("Survey 2"), ["Patroclus", "Priamus", "Aeneas"].map(|name| `geological_survey at ${name}`));
    assert_near(get("population", "Haven").fuel, 1_200_000, 0.01);
    assert_eq(distance(get("fleet", "Escort"), get("body", "Haven")), 0);
    assert_eq(deeds("Picket"), ["standard_transit at Wolf Gate", "standard_transit at Centauri Inner Gate", "rearm at Earth"]);
    assert_eq(get("ship", "Lookout").ordnance, 150);
    assert_eq(deeds("Courier"), ["refuel_from_colony at Earth", "move_to_location at Jupiter"]);
}
