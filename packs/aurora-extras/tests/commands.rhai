// Adding rules with their own values and flags, and how they are listed.

fn furnished() {
    let fleet = given::fleet();
    scene::depot("Base", "Home", 0);
    given::body("Moon", "Home", 1e6, #{});
    given::other_fleet("Convoy", "Home", 0, #{}, #{});
    given::place("fleet", "Foreign", "Home", 0, #{ race: "Rivals" });
    fleet
}

fn cases_order_labels() {
    #{
        "patrol": ["patrol", #{ stops: ["body:Moon", "jump_point:to Far"] }, "MV: Patrol Moon, to Far"],
        "escort": ["escort", #{ convoy: "Convoy" }, "MV: Escort Convoy"],
        "delivery": ["deliver_fuel_to", #{ colony: "Base", litres: 500 }, "LG: Deliver Fuel to Base, up to 500 Litres"],
        "survey": ["survey_apart", #{ km: 250e6 }, "SV: Body, 250m km from Other Surveyors"],
        "refuel": ["refuel_within_jumps", #{ jumps: 3 }, "LG: Refuel at Colony, Jumps: 3 or Fewer"],
        "one of the game's": ["survey_five_bodies", #{ count: 7 }, "SV: Seven System Bodies"],
    }
}

fn test_order_labels(order, values, text) {
    let fleet = furnished();
    player::standing(fleet, order, values);
    assert_eq(player::last_row(fleet), [text]);
    player::conditional(fleet, "fuel_100", order, #{ values: values });
    assert_eq(player::last_row(fleet), [text, "Fuel: 100%", ""]);
}

fn cases_condition_labels() {
    #{
        "return": ["fuel_for_return", #{ margin: 15 }, "Fuel: Only Enough to Get Home, plus 15%"],
        "fuel": ["fuel_at_most", #{ percent: 37.5 }, "Fuel: 37.5% or Less"],
        "supplies": ["msp_at_most", #{ percent: 5 }, "MSP: 5% or Less"],
        "ordnance": ["ordnance_at_most", #{}, "Ordnance: 25% of Loadout or Less"],
        "jumps": ["within_jumps", #{ system: "Far" }, "Jumps to Far: 2 or Fewer"],
    }
}

fn test_condition_labels(when, values, text) {
    let fleet = furnished();
    player::conditional(fleet, when, "rearm", #{ when_values: values, waypoint: true, resume: true, interrupts: true });
    assert_eq(player::last_row(fleet), ["LG: Rearm to Loadout", text, "WP", "Resume", "Interrupts"]);
}

fn cases_refusals() {
    #{
        "no stops": ["patrol", #{}, "patrol needs a value for stops"],
        "no place": ["patrol", #{ stops: ["race:Rivals"] }, "Rivals is not a place"],
        "no colony": ["deliver_fuel_to", #{}, "deliver_fuel_to needs a value for colony"],
        "itself": ["escort", #{ convoy: "Fleet" }, "Fleet cannot escort itself"],
        "another race's": ["escort", #{ convoy: "Foreign" }, "Foreign does not belong to Terrans"],
    }
}

fn test_refusals(order, values, reason) {
    let fleet = furnished();
    assert_eq(refusal("add_standing", #{ fleet: fleet, order: order, values: values }), reason);
    assert(fleet.standing.is_empty);
}

fn cases_each_rule_has_its_own_threshold() {
    // The ship has half its fuel and half its supplies.
    [["fuel_at_most", 50, true], ["fuel_at_most", 49.9, false], ["msp_at_most", 50, true], ["msp_at_most", 49.9, false]]
}

fn test_each_rule_has_its_own_threshold(when, percent, fires) {
    let fleet = given::fleet();
    player::conditional(fleet, when, "active_sensors_on", #{ when_values: #{ percent: 1 } });
    player::conditional(fleet, when, "activate_shields", #{ when_values: #{ percent: percent } });
    run_pass("conditional");
    assert_eq([fleet.ships[0].sensors_on, fleet.ships[0].shields_on], [false, fires]);
}

fn cases_orders_come_back_after_refuelling_only_with_resume() { [[true, ["Moon"]], [false, []]] }

fn test_orders_come_back_after_refuelling_only_with_resume(resume, reached) {
    let fleet = furnished();
    fleet.enqueue("move_to_location", get("body", "Moon"));
    player::conditional(fleet, "fuel_50", "refuel_at_colony", #{ resume: resume });
    advance("1d");
    assert_eq([scene::done_at("refuel_from_colony"), scene::done_at("move_to_location")], [["Base"], reached]);
}

fn test_a_template_keeps_a_rules_values() {
    let fleet = furnished();
    player::conditional(fleet, "fuel_at_most", "rearm", #{ when_values: #{ percent: 37 }, resume: true });
    command("create_template", #{ fleet: fleet, name: "Careful" });
    command("load_template", #{ fleet: "Convoy", template: "Careful" });
    assert_eq(player::last_row("Convoy"), ["LG: Rearm to Loadout", "Fuel: 37% or Less", "", "Resume"]);
}
