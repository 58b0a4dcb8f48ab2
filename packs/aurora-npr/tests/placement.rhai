// Where an NPR starts: NPR-01 to NPR-10.

fn place(name, least, most) {
    command("place_npr", #{ name: name, min_light_years: least, max_light_years: most })
}

fn refused(least, most) {
    refusal("place_npr", #{ name: "Refused", min_light_years: least, max_light_years: most })
}

/// A new system with a primary star, which it gives.
fn primary() {
    create("body", #{ system: create("system", #{}), class: "star" })
}

fn orbiting(centre, class, km) {
    create("body", #{ system: centre.system, class: class, orbits: centre, orbit_radius: km })
}

fn lagrange(star, km) {
    create("lagrange_point", #{ system: star.system, orbits: star, orbit_radius: km })
}

fn test_npr_01_the_system_is_a_known_star_in_range() {
    let drawn = [];
    for name in ["A", "B", "C", "D"] { drawn.push(place(name, 7, 10).system.name); }
    drawn.sort();
    assert_eq(drawn, ["Lalande 21185", "Ross 154", "Sirius", "Wolf 359"]);
    assert(all("race").all(|race| race.npr && race.populations.len == 1 && race.populations[0].capital));
}

fn test_npr_01_the_range_defaults_to_the_settings() {
    set("settings.npr_min_light_years", 24);
    set("settings.npr_max_light_years", 26);
    assert_eq(command("place_npr", #{ name: "Vegans" }).system.name, "Vega");
}

fn test_npr_01_the_draw_follows_the_seed() {
    let starts = [];
    for draws in [0, 0, 1, 2, 3, 4] {
        load("chain");
        for draw in 0..draws { random(); }
        let home = place("A", 0, 50).body;
        starts.push([home.system.name, home.name, home.gravity]);
    }
    assert_eq(starts[0], starts[1]);
    let first = starts[0][0];
    assert(starts.some(|start| start[0] != first));
}

fn test_npr_02_the_bounds_are_inclusive_and_an_empty_range_is_refused() {
    assert_eq(place("A", 25, 30).system.name, "Vega");
    assert_eq(place("B", 30, 33.8).system.name, "Pollux");
    assert_eq(refused(33.9, 36.6), "No free known star lies between 33.9 and 36.6 light years from Sol");
    assert(refused(20, 10).starts_with("No free known star"));
    create("system", #{ name: "Arcturus" });
    assert(refused(25, 40).starts_with("No free known star"));
}

fn test_a_new_race_needs_a_name_of_its_own() {
    load("chain");
    assert_eq(refusal("place_npr", #{ name: "" }), "A race needs a name");
    assert_eq(refusal("place_npr", #{ name: "Swarm" }), "There is already a race called Swarm");
}

fn test_npr_03_the_home_is_a_planet_or_moon_within_the_tolerances() {
    set("settings.home_gravity", [0.6, 1.2]);
    set("settings.home_temperature", [280, 300]);
    set("settings.home_water", [40, 70]);
    for name in ["A", "B", "C"] {
        let home = place(name, 0, 50).body;
        assert(home.class in ["planet", "moon"] && !home.gas_giant);
        assert_near(home.gravity, 0.9, 0.3);
        assert_near(home.temperature, 290, 10);
        assert_near(home.water, 55, 15);
    }
}

fn test_npr_03_each_tolerance_has_two_inclusive_bounds() {
    let earth = #{ system: create("system", #{}), gravity: 1, temperature: 288, water: 70 };
    for change in [#{ class: "moon" }, #{ gravity: 0.5, temperature: 263, water: 20 }, #{ gravity: 1.5, temperature: 313, water: 90 }] {
        assert(homes::habitable(create("body", earth + change)), `${change}`);
    }
    let unfit = [
        #{ class: "asteroid" }, #{ class: "comet" }, #{ gas_giant: true }, #{ gravity: 0.49 }, #{ gravity: 1.51 },
        #{ temperature: 262 }, #{ temperature: 314 }, #{ water: 19 }, #{ water: 91 },
    ];
    for change in unfit { assert(!homes::habitable(create("body", earth + change)), `${change}`); }
}

fn test_npr_04_any_atmosphere_will_do_and_is_replaced() {
    let poisoned = create("body", #{ system: create("system", #{}), gravity: 1, temperature: 288, water: 70, atmosphere: "methane" });
    assert(homes::habitable(poisoned));
    for name in ["A", "B", "C", "D"] { assert_eq(place(name, 0, 50).body.atmosphere, "breathable"); }
    assert(all("body").some(|body| body != poisoned && body.atmosphere != () && body.atmosphere != "breathable"));
}

fn test_npr_05_the_same_system_is_generated_until_it_has_a_home() {
    set("settings.home_water", [50, 52]);
    set("commands.place_npr.params.attempts", 5000);
    let home = place("A", 25, 25).body;
    assert_eq(all("system").map(|system| system.name), ["Vega"]);
    assert_near(home.water, 51, 1);
    let stars = homes::stars(home.system);
    assert_eq(stars.len, 1);
    assert(stars[0].id > 1, "the first attempt was kept");
    assert(all("body").all(|body| body.id >= stars[0].id), "an earlier attempt left a body behind");
}

fn test_npr_05_the_attempt_limit_is_reported_and_leaves_nothing() {
    set("settings.home_gravity", [90, 99]);
    set("commands.place_npr.params.attempts", 3);
    assert_eq(refused(25, 25), "Vega had no suitable home world in 3 attempts");
    assert_eq([all("system").len, all("body").len, all("race").len], [0, 0, 0]);
}

fn test_npr_06_a_home_of_the_primary_is_within_12_billion_km() {
    let near = orbiting(primary(), "planet", 12_000_000_000);
    let far = orbiting(primary(), "planet", 12_000_000_001);
    assert(homes::reachable(near) && homes::reachable(orbiting(near, "moon", 400_000)));
    assert(!homes::reachable(far) && !homes::reachable(orbiting(far, "moon", 400_000)));
}

fn test_npr_07_a_companion_is_reached_by_lagrange_points() {
    // The orbits of the home, of its star's point and of the primary's point.
    for row in [[12e9, 12e9, 12e9, true], [12e9 + 1, 1e9, 1e9, false], [1e9, 12e9 + 1, 1e9, false], [1e9, 1e9, 12e9 + 1, false]] {
        let sun = primary();
        let companion = orbiting(sun, "star", 1e11);
        lagrange(companion, row[1]);
        lagrange(sun, row[2]);
        assert_eq(homes::reachable(orbiting(companion, "planet", row[0])), row[3]);
    }
}

fn test_npr_08_a_star_without_points_is_near_the_primary() {
    assert(homes::reachable(orbiting(orbiting(primary(), "star", 12e9), "planet", 1e8)));
    assert(!homes::reachable(orbiting(orbiting(primary(), "star", 12e9 + 1), "planet", 1e8)));
}

fn test_npr_09_a_star_without_points_is_near_a_linked_star() {
    let sun = primary();
    let linked = orbiting(sun, "star", 1e11);
    let near = orbiting(orbiting(linked, "star", 12e9), "planet", 1e8);
    let far = orbiting(orbiting(linked, "star", 12e9 + 1), "planet", 1e8);
    lagrange(linked, 1e9);
    assert(!homes::reachable(near), "the primary has no point yet");
    lagrange(sun, 1e9);
    assert(homes::reachable(near));
    assert(!homes::reachable(far));
}

fn test_npr_10_a_location_that_passes_no_test_is_rejected() {
    let sun = primary();
    lagrange(sun, 1e9);
    let stepping_stone = orbiting(sun, "star", 10e9);
    assert(!homes::reachable(orbiting(orbiting(stepping_stone, "star", 10e9), "planet", 1e8)));

    set("commands.place_npr.params.attempts", 100);
    set("settings.home_reach", 1000);
    assert_eq(refused(25, 25), "Vega had no suitable home world in 100 attempts");
    set("settings.home_reach", 12e9);
    assert_eq(place("A", 25, 25).system.name, "Vega");
}
