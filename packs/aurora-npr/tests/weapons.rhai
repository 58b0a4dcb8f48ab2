// Automatic weapon assignment: NPR-43 to NPR-51. The racial tracking speed is 1,250.

fn warship() {
    given::fleet().ships[0]
}

fn fit(ship, name, fields) {
    create("component", #{ ship: ship, name: name } + fields)
}

fn missile_control(ship, name, resolution) {
    fit(ship, name, #{ type: "missile_control", resolution: resolution })
}

fn beam_control(ship, name, speed) {
    fit(ship, name, #{ type: "beam_control", tracking_speed: speed })
}

/// One weapon of a category for each power.
fn battery(ship, category, powers) {
    powers.map(|power| fit(ship, "", #{ category: category, power: power }))
}

fn controls(parts) {
    parts.map(|part| part.fire_control?.name)
}

/// The categories of weapon that a control gets, on a ship with one of each.
fn directs(control) {
    for category in all("weapon_categories") { battery(control.ship, category, [1]); }
    command("assign_weapons", #{ ship: control.ship });
    control.assigned.map(|weapon| weapon.category)
}

fn test_npr_43_resolution_1_is_anti_missile() {
    assert_eq(directs(missile_control(warship(), "MFC", 1)), ["anti_missile"]);
}

fn test_npr_44_a_higher_resolution_is_offensive() {
    for resolution in [2, 100] { assert_eq(directs(missile_control(warship(), "MFC", resolution)), ["offensive_missile"]); }
}

fn test_npr_45_twice_the_racial_speed_is_point_defence() {
    assert_eq(directs(beam_control(warship(), "BFC", 2500)), ["point_defence"]);
    let old = beam_control(warship(), "Old", 2000);
    let older = beam_control(old.ship, "Older", 1999);
    assert_eq(old.duty, "offensive_beam");
    set("settings.point_defence_leeway", 0.2);
    assert_eq([old.duty, older.duty], ["point_defence", "offensive_beam"]);
}

fn test_npr_46_every_other_beam_control_is_offensive() {
    assert_eq(directs(beam_control(warship(), "BFC", 2499)), ["offensive_beam"]);
    let control = beam_control(warship(), "BFC", 2500);
    control.ship.fleet.race.tracking_speed = 2000;
    assert_eq(directs(control), ["offensive_beam"]);
}

fn test_npr_47_weapons_are_dealt_in_turn_within_their_category() {
    let ship = warship();
    for name in ["A", "B"] { missile_control(ship, name, 20); }
    missile_control(ship, "C", 1);
    let launchers = battery(ship, "offensive_missile", [1, 9, 8, 1, 1]);
    let interceptors = battery(ship, "anti_missile", [1, 1]);
    let lasers = battery(ship, "offensive_beam", [1]);
    command("assign_weapons", #{ ship: ship });
    assert_eq([controls(launchers), controls(interceptors), controls(lasers)], [["A", "B", "A", "B", "A"], ["C", "C"], [()]]);
}

fn test_npr_48_stronger_beams_are_assigned_first() {
    for row in [["offensive_beam", 1000], ["point_defence", 5000]] {
        let ship = warship();
        for name in ["A", "B", "C"] { beam_control(ship, name, row[1]); }
        let beams = battery(ship, row[0], [3, 10, 6, 24, 6]);
        command("assign_weapons", #{ ship: ship });
        assert_eq(controls(beams), ["B", "B", "C", "A", "A"]);
    }
}

fn test_npr_49_eccm_goes_by_category_while_it_lasts() {
    let ship = warship();
    beam_control(ship, "Point defence", 5000);
    beam_control(ship, "Beam", 1000);
    missile_control(ship, "Anti-missile", 1);
    missile_control(ship, "Missile", 20);
    let order = ["Missile", "Anti-missile", "Beam", "Point defence", ()];
    let units = [];
    for count in 1..=5 {
        units.push(fit(ship, "", #{ type: "eccm" }));
        command("assign_weapons", #{ ship: ship });
        assert_eq(controls(units), order.extract(0, count));
    }
}

fn test_npr_50_damaged_parts_are_left_out_and_the_rest_dealt_again() {
    let ship = npr::fleet(100_000).ships[0];
    let first = beam_control(ship, "A", 1000);
    beam_control(ship, "B", 1000);
    let parts = battery(ship, "offensive_beam", [3, 2, 1]) + [2, 1].map(|power| fit(ship, "", #{ type: "eccm", power: power }));
    let rows = [
        [parts[0], [(), "A", "B", "A", "B"]],
        [parts[3], ["A", "B", "A", (), "A"]],
        [first, ["B", "B", "B", "B", ()]],
    ];
    for row in rows {
        let part = row[0];
        part.damaged = true;
        advance("1d");
        assert_eq(controls(parts), row[1]);
        part.damaged = false;
        advance("1d");
        assert_eq(controls(parts), ["A", "B", "A", "A", "B"]);
    }
    delete(first);
    advance("1d");
    assert_eq(controls(parts), ["B", "B", "B", "B", ()]);
}

fn test_npr_51_an_npr_ship_is_assigned_once_without_being_asked() {
    let ship = warship();
    beam_control(ship, "A", 1000);
    let lasers = battery(ship, "offensive_beam", [1]);
    advance("1d");
    assert_eq(controls(lasers), [()]);
    ship.fleet.race.npr = true;
    advance("3d");
    assert_eq(controls(lasers), ["A"]);
    assert_eq(npr::said("weapons_assigned"), ["Beagle has assigned its weapons"]);
}

fn test_npr_51_a_player_assigns_with_one_command_and_then_adjusts() {
    let ship = warship();
    for name in ["A", "B"] { beam_control(ship, name, 1000); }
    let laser = fit(ship, "Laser", #{ category: "offensive_beam" });
    fit(ship, "Tube", #{ category: "anti_missile" });
    assert_eq(command("assign_weapons", #{ ship: "Beagle" }), [["Laser", "offensive_beam", "A"], ["Tube", "anti_missile", "unassigned"]]);
    command("set_fire_control", #{ component: "Laser", control: "B" });
    advance("1d");
    assert_eq(laser.fire_control.name, "B");
    command("set_fire_control", #{ component: "Laser" });
    assert_eq(laser.fire_control, ());
}

fn test_an_impossible_adjustment_is_refused() {
    let ship = warship();
    beam_control(ship, "Beam", 1000);
    missile_control(ship, "Missile", 1);
    beam_control(given::add_ship(ship.fleet, #{}, #{}), "Foreign", 1000);
    fit(ship, "Broken", #{ type: "beam_control", damaged: true });
    fit(ship, "Laser", #{ category: "offensive_beam" });
    fit(ship, "Fitted", #{ type: "eccm", fire_control: "Beam" });
    fit(ship, "Spare", #{ type: "eccm" });
    let rows = [
        ["Beam", "Missile", "Beam is not a weapon or an ECCM unit"],
        ["Laser", "Spare", "Spare is not a fire control of Beagle"],
        ["Laser", "Foreign", "Foreign is not a fire control of Beagle"],
        ["Laser", "Broken", "Broken is damaged"],
        ["Laser", "Missile", "Missile cannot direct Laser"],
        ["Spare", "Beam", "Beam already has ECCM"],
    ];
    for row in rows { assert_eq(refusal("set_fire_control", #{ component: row[0], control: row[1] }), row[2]); }
}
