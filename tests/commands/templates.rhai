// Keeping rule lists as templates.

fn test_a_template_copies_both_lists_and_takes_the_next_id() {
    let fleet = given::fleet_with_rules();
    create("template", #{ id: 6, name: "Foreign", race: "Rivals" });
    reload();
    let template = command("create_template", #{ fleet: fleet });
    assert_eq([template.id, template.name, template.race], [7, "New Template", fleet.race]);
    command("delete_all", #{ fleet: fleet });
    then::has_the_given_rules(template);
}

fn test_a_template_needs_a_fleet_with_a_rule_of_either_kind() {
    let fleet = given::fleet();
    for args in [#{}, #{ fleet: fleet }] {
        assert_eq(refusal("create_template", args), "Please select a fleet with one or more standing or conditional orders");
    }
    fleet.conditional = [#{ when: "fuel_30", order: 33 }];
    assert_eq(command("create_template", #{ fleet: fleet }).conditional.len, 1);
}

fn test_a_race_lists_its_own_templates_in_the_order_it_holds_them() {
    let fleet = given::fleet_with_rules();
    create("template", #{ name: "Foreign", race: "Rivals" });
    for name in ["Survey", "Escort"] { command("create_template", #{ fleet: fleet, name: name }); }
    assert_eq(command("template_list", #{ race: "Terrans" }), ["Survey", "Escort"]);
    assert_eq(refusal("load_template", #{ fleet: fleet, template: "Foreign", confirm: true }), "Foreign is not a template of Terrans");
}

fn test_loading_asks_first_only_if_there_are_rules_to_replace() {
    command("create_template", #{ fleet: given::fleet_with_rules(), name: "Survey" });
    let fleet = given::other_fleet("Other", "Home", 0, #{}, #{});
    let args = #{ fleet: fleet, template: "Survey" };
    command("load_template", args);
    then::has_the_given_rules(fleet);

    fleet.standing.clear();
    fleet.conditional = [#{ when: "fuel_10", order: 55 }];
    let question = "Are you sure you want to replace the existing standing and conditional orders with Survey";
    assert(refusal("load_template", args).starts_with(question));
    assert_eq(then::rules(fleet.conditional), [[1, 55]]);
    command("load_template", args + #{ confirm: true });
    then::has_the_given_rules(fleet);
}

fn test_loading_clears_a_list_that_is_empty_in_the_template() {
    let fleet = given::fleet_with_rules();
    let template = create("template", #{ race: "Terrans", standing: [#{ order: 27 }] });
    command("load_template", #{ fleet: fleet, template: template, confirm: true });
    assert_eq([then::rules(fleet.standing), fleet.conditional.len], [[[1, 27]], 0]);
}

fn test_deleting_asks_first_and_leaves_the_fleets_rules() {
    let fleet = given::fleet_with_rules();
    let template = command("create_template", #{ fleet: fleet, name: "Survey" });
    command("load_template", #{ fleet: fleet, template: template, confirm: true });
    assert(refusal("delete_template", #{ template: template }).starts_with("Are you sure you want to delete Survey"));
    assert(exists(template));
    command("delete_template", #{ template: template, confirm: true });
    assert(!exists(template));
    then::has_the_given_rules(fleet);
}
