// `and`, `or` and `not`.

fn cases_truth_table() {
    // low fuel, hostiles; and, or, not
    [[false, false, [false, false, true]], [true, false, [false, true, false]], [false, true, [false, true, false]], [true, true, [true, true, false]]]
}

fn test_truth_table(low, hostiles, expected) {
    let fleet = given::fleet();
    fleet.ships[0].fuel = if low { 37_000 } else { 37_001 };
    if hostiles { scene::hostile("Home", "Terrans"); }
    let terms = [#{ when: "fuel_at_most", values: #{ percent: 37 } }, #{ when: "hostile_contact", values: #{} }];
    assert_eq(["and", "or", "not"].map(|join| holds(fleet, join, #{ of: terms })), expected);
}

/// The fleet raises shields if it sees hostiles or is low on fuel, but not within a jump of Far.
fn nested() {
    let fleet = given::fleet();
    player::conditional(fleet, "and", "activate_shields", #{ when_values: #{ of: [
        #{ when: "or", values: #{ of: ["hostile_contact", "fuel_30"] } },
        #{ when: "not", values: #{ of: [#{ when: "within_jumps", values: #{ system: "Far", jumps: 1 } }] } },
    ] } });
    fleet
}

fn cases_joins_nest_and_survive_a_save() { [["Home", 30_000, true], ["Home", 30_001, false], ["Near", 30_000, false]] }

fn test_joins_nest_and_survive_a_save(system, litres, expected) {
    let fleet = nested();
    fleet.put_at(given::body("", system, 0, #{}));
    fleet.ships[0].fuel = litres;
    reload();
    run_pass("conditional");
    assert_eq(fleet.ships[0].shields_on, expected);
}

fn test_the_label_spells_out_each_term_and_stays_true() {
    let fleet = nested();
    set("conditions.fuel_30.params.percent", 33);
    let text = "(Hostile Active Ship Contact in System or Fuel: 33% or Less) and not (Jumps to Far: 1 or Fewer)";
    assert_eq(player::last_row(fleet), ["IA: Activate Shields", text, ""]);
    assert_eq(command("order_summary", #{ fleet: fleet }), `No Standing Orders    if ${text}, Activate Shields    `);
}

fn test_a_term_that_no_pack_has_is_still_listed() {
    let fleet = given::fleet();
    fleet.conditional = [#{ when: "not", order: "rearm", when_params: #{ of: [#{ when: "gone", values: #{} }] } }];
    assert_eq(player::last_row(fleet)[1], "not (Unknown Condition)");
}

fn cases_a_bad_join_is_refused() {
    #{
        "no terms": [[], "and needs a value for of"],
        "an empty join within": [["not"], "not needs a value for of"],
        "a term with a gap": [["within_jumps"], "within_jumps needs a value for system"],
        "a param beside its term": [[#{ when: "fuel_30", percent: 5 }], "A term of a join has when, and may have values"],
    }
}

fn test_a_bad_join_is_refused(terms, reason) {
    let fleet = given::fleet();
    assert_eq(refusal("add_conditional", #{ fleet: fleet, when: "and", order: 33, when_values: #{ of: terms } }), reason);
    assert(fleet.conditional.is_empty);
}
