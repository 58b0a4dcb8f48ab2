// Assigning a ship's weapons and ECCM to its fire controls.

/// What a component is good for: the key of a weapon category, "eccm", "damaged" or "none".
fn duty(part) {
    if part.damaged { return "damaged"; }
    switch part.type {
        "weapon" => part.category?.key ?? "none",
        "missile_control" => if part.resolution <= settings::anti_missile_resolution { "anti_missile" } else { "offensive_missile" },
        "beam_control" => if part.tracking_speed >= point_defence_speed(part.ship.fleet.race) { "point_defence" } else { "offensive_beam" },
        _ => "eccm",
    }
}

fn point_defence_speed(race) {
    race.tracking_speed * settings::point_defence_multiple * (1 - settings::point_defence_leeway)
}

/// Deals each category's weapons in turn to its controls, and gives ECCM to the controls while it lasts.
fn assign(ship) {
    for part in ship.components {
        part.fire_control = ();
        part.counted_as = part.duty;
    }
    ship.components_counted = ship.components.len;

    for category in all("weapon_categories") {
        let parts = ship.components.filter(|part| part.counted_as == category.key);
        let controls = parts.filter(|part| part.is_control).to_array();
        if controls.is_empty() { continue; }
        let weapons = parts.filter(|part| !part.is_control);
        for turn in 0..weapons.len { link_next(weapons, category.strongest_first, controls[turn % controls.len()]); }
        for control in controls { link_next(ship.components.filter(|part| part.counted_as == "eccm"), true, control); }
    }
}

/// Gives a control the first of some parts that is still free, or the strongest.
fn link_next(parts, strongest, control) {
    let part = parts.filter(|part| part.fire_control == ()).max_by(|part| if strongest { part.power } else { 0.0 });
    if part != () { part.fire_control = control; }
}
