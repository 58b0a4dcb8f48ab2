// What the script of each outcome gives, before its `measure` is applied.

fn test_colonizing_settles_a_planet_and_costs_a_ship_but_no_colonists() {
    given::galaxy();
    given::colony("Them", 500, #{});
    given::scout(100);
    given::place("planet", 0, #{});
    given::task_here(given::colonizer(0), "colonize", #{});
    assert_eq([outcome("planets_settled"), outcome("ships"), outcome("colonists")], [1, 2, 12_500]);
    advance("1y");
    assert_eq([outcome("planets_settled"), outcome("ships"), outcome("colonists")], [2, 1, 12_500]);
}

fn test_levels_count_in_every_technology_and_for_every_race() {
    given::galaxy();
    let before = outcome("levels_gained");
    let us = get("race", "Us");
    let them = get("race", "Them");
    us.energy += 1;
    us.weapons += 2;
    them.propulsion += 4;
    them.construction += 8;
    assert_eq(outcome("levels_gained") - before, 15);
}
