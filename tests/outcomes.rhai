// What the script of each outcome gives, before its `measure` is applied.

fn test_a_body_counts_once_for_each_race_that_has_surveyed_it() {
    let fleet = given::fleet_of(#{ geo_survey: 1 });
    get("race", "Rivals").geo_treaties.push(fleet.race);
    given::body("Known", "Near", 0, #{ surveyed_by: [1] });
    fleet.enqueue("geological_survey", given::body("New", "Home", 0, #{ radius: 10 }));
    assert_eq(outcome("bodies_surveyed"), 1);
    advance("2h");
    assert_eq(outcome("bodies_surveyed"), 3);
}

/// A fleet's race and line, and the fuel of a ship that burns 10 litres in 3,600,000 km; then what counts for that distance.
fn cases_fuel_burnt() {
    #{
        "a player's": ["Terrans", (), 100, 10],
        "a player's that has just run dry": ["Terrans", (), 0, 10],
        "an NPR's last litre": ["Swarm", (), 1, 10],
        "an NPR's on empty": ["Swarm", (), 0, 0],
        "a civilian's on empty": ["Terrans", "Line", 0, 0],
    }
}

fn test_fuel_burnt(race, line, fuel, litres) {
    let fleet = given::fleet();
    fleet.race = race;
    fleet.shipping_line = line;
    fleet.ships[0].fuel = fuel;
    assert_near(outcome("fuel_burnt") * 3.6e6, litres, 1e-9);
}

fn test_fuel_burnt_is_that_of_every_ship_under_way() {
    let fleet = given::fleet();
    given::add_ship(fleet, #{ fuel_per_hour: 20 }, #{ fuel: 100 });
    given::add_ship(fleet, #{ fuel_per_hour: 40 }, #{ fuel: 100, mothership: fleet.ships[0] });
    assert_near(outcome("fuel_burnt") * 3.6e6, 30, 1e-9);
}

fn test_86400_idle_seconds_are_a_day() {
    given::fleet();
    assert_near(outcome("days_idle") * 86_400, 1, 1e-9);
}

fn test_a_fleet_is_stranded_from_running_dry_until_it_moves_again() {
    let fleet = given::fleet();
    fleet.ships[0].fuel = 15;
    fleet.enqueue("move_to_location", given::body("Away", "Home", 1e9, #{}));
    advance("1h");
    assert_eq(outcome("fleets_stranded"), 0);
    advance("2h");
    assert_eq(outcome("fleets_stranded"), 1);
    fleet.ships[0].fuel = 100;
    advance("1h");
    assert_eq(outcome("fleets_stranded"), 0);
}
