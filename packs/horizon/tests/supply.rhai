// Supplying fleet mates.

/// Checks one interactive component against a Min of 30 and a Max of 70, and then what it gives in two seconds.
fn supplies_from_min_to_max(component, pool, gain) {
    let ship = given::ship(#{ class: "tender" });
    ship[`fleet_${pool}_min`] = 30;
    ship[`fleet_${pool}_max`] = 70;
    let mate = given::mate("Mate", #{});
    assert_eq(then::switching(ship, component, mate, pool, [30, 29.9, 50, 69.9, 70, 50]), [false, true, true, true, false, false]);
    mate[pool] = 10;
    advance(2);
    assert_eq(mate[pool], 10 + gain);
    ship
}

fn test_ai_39_a_mates_shield_is_recharged_from_below_min_to_max() {
    supplies_from_min_to_max("fleet_shield_recharger", "shield", 2 * 5);
}

fn test_ai_39_a_mate_left_for_a_needier_one_still_reaches_max() {
    given::ship(#{ class: "tender", fleet_shield_min: 30, fleet_shield_max: 70 });
    let mates = [given::mate("One", #{ shield: 20 }), given::mate("Two", #{ shield: 25 })];
    advance(30);
    assert_eq(mates.map(|mate| mate.shield), [70, 70]);
}

fn test_ai_40_a_mates_armor_is_repaired_from_below_min_to_max() {
    supplies_from_min_to_max("fleet_armor_repairer", "armor", 2 * 4);
}

fn test_ai_41_r_is_transferred_from_below_min_to_max() {
    // The beam moves 8 a second. The mate regains 2 by itself, and the tender 6.
    let ship = supplies_from_min_to_max("r_transferrer", "r", 2 * (8 + 2));
    assert_eq(ship.r, 400 - 2 * (8 - 6));
}

fn test_ai_42_the_suppliers_settings_apply() {
    let ship = given::ship(#{ class: "tender", fleet_armor_min: 30 });
    let mate = given::mate("Mate", #{ armor: 40, armor_min: 80, fleet_armor_min: 80 });
    assert_eq(then::steps(ship), []);
    ship.fleet_armor_min = 45;
    mate.fleet_armor_min = 0;
    then::supplies(ship, "Mate", ["fleet_armor_repairer"]);
}

fn test_ai_43_supply_goes_to_the_attacked_then_the_worst_off_then_by_fleet_order() {
    let ship = given::ship(#{ class: "tender", profile: "defender" });
    given::mate("Junior", #{ rank: 3, armor: 20 });
    given::mate("Senior", #{ rank: 2, armor: 20 });
    // 30 points of 200 are 15%.
    given::mate("Worst", #{ rank: 4, class: "cruiser", shield: 30 });
    given::attacker("Bully", given::mate("Attacked", #{ rank: 5, armor: 45 }), #{});
    for name in ["Attacked", "Worst", "Senior", "Junior"] {
        then::supplies(ship, name, [if name == "Worst" { "fleet_shield_recharger" } else { "fleet_armor_repairer" }]);
        delete(get("ship", name));
    }
}

fn test_a_supplier_flies_into_reach_and_meets_several_needs_at_once() {
    let ship = given::ship(#{ class: "tender" });
    let mate = given::mate("Mate", #{ x: 30, armor: 10, shield: 10 });
    advance(10);
    assert_eq([mate.armor, mate.shield, ship.r], [10, 10, 400]);
    advance(1);
    assert_eq([mate.armor, mate.shield], [14, 15]);
}

fn test_a_job_is_closed_when_the_mate_leaves() {
    let ship = given::ship(#{ class: "tender", x: 20 });
    given::order(given::blue("Mate", #{ x: 18, armor: 10 }), "gate", "gate", "to Near");
    advance(3);
    then::logged("Ship supplies Mate with its Interactive Armor Repairer");
    assert_eq([ship.jobs, ship.running, ship.supplying, ship.queue], [[], [], (), []]);
}
