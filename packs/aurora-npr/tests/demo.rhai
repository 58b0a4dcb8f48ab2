// A year of the demo world.

fn test_the_demo_shows_each_behaviour_within_a_year() {
    load("demo");
    let race = get("race", "Ceti Concord");
    advance("1y");

    let kept = fired().filter(|rule| rule.kept).map(|rule| rule.order);
    for order in ["refuel_or_stop", "refuel_at_nearest", "rearm_at_colony", "collect_fuel", "deliver_fuel", "unload_colonists_by_need"] {
        assert(order in kept, `${order} gave no fleet anything to do`);
    }
    for text in ["sets its production to 25%", "sets its production to 100%"] { then::logged(`${race} ${text}`); }
    for status in ["Very Low on Fuel", "Mission Capable"] { then::logged(`Patrol Group 001 is now ${status}`); }
    then::logged("Wayfarer now sails for Concord Line");

    assert_near(race.research_points, 20 * 200, 1e-6);
    assert(get("population", "Hearth").build_points > 8000 + 10_000, "Hearth built only with its own minerals");
    assert(get("population", "Ember").colonists >= 25e6 && get("population", "Landfall").colonists > 2e6);
    for name in ["Landfall", "Bastion"] { assert(get("population", name).fuel >= 1e6, `${name} is short of fuel`); }
    assert_eq(get("component", "Heavy Laser").fire_control.name, "Aft Control");
}
