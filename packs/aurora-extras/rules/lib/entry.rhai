// Checking the values that a player gives a new rule. The host checks their names, types and ranges.

/// Refuses a rule that leaves out a param which its order or condition `needs`.
fn check_needs(row, values) {
    for name in row.needs {
        let value = values.get(name) ?? row.params[name];
        if value == () || value == [] { refuse(`${row.key} needs a value for ${name}`); }
    }
}

/// Gives a rule its own params for its order.
fn set_order(rule, values) {
    rule.params = values;
    check_needs(rule.order, rule.params);
    if rule.order == "escort" && rule.params.get("convoy") == rule.owner { refuse(`${rule.owner} cannot escort itself`); }
    if rule.order == "escort" || rule.order == "deliver_fuel_to" {
        let charge = rule.params.get("convoy") ?? rule.params.get("colony");
        if charge != () && charge.race != rule.owner.race { refuse(`${charge} does not belong to ${rule.owner.race}`); }
    }
    if rule.order == "patrol" {
        for stop in rule.params.get("stops") ?? [] {
            try { distance(rule.owner, stop); } catch { refuse(`${stop} is not a place`); }
        }
    }
}

/// A condition's values as a rule keeps them. Each term of a join is checked in turn, and may be a bare key.
fn checked(fleet, condition, values) {
    if joins::is_join(condition) && type_of(values.get("of")) == "array" {
        let terms = [];
        for term in values.of { terms.push(checked_term(fleet, term)); }
        values.of = terms;
    }
    // Only a rule has its params checked, so a passing one carries them.
    let probe = fleet.conditional.push(#{ order: "none", when: condition, when_params: values });
    let kept = probe.when_params;
    delete(probe);
    check_needs(condition, kept);
    kept
}

fn checked_term(fleet, term) {
    if type_of(term) != "map" { term = #{ when: term }; }
    if !("when" in term) || term.keys().some(|key| key != "when" && key != "values") {
        refuse("A term of a join has when, and may have values");
    }
    let condition = get("conditions", term.when);
    #{ when: condition, values: checked(fleet, condition, term.get("values") ?? #{}) }
}
