// Conditions that join others. A term is a map of `when`, a condition, and `values`, its params.

/// Whether any of the terms comes out as `outcome`. Those after it are not tested.
fn any_is(fleet, terms, outcome) {
    for term in terms {
        if holds(fleet, term.when, term.values) == outcome { return true; }
    }
    false
}

fn is_join(condition) {
    condition.joins_with != ""
}

/// Whether a condition looks ahead, or joins one that does.
fn looks_ahead(condition, values) {
    if !is_join(condition) { return condition.looks_ahead; }
    values.of.some(|term| looks_ahead(term.when, term.values))
}

/// A condition's label, with the terms of a join spelt out, and each join within it in brackets.
fn spell(condition, values) {
    let terms = values.get("of") ?? [];
    if !is_join(condition) || terms.is_empty { return condition.label("description", values); }
    let text = "";
    for term in terms {
        let inner = lookup("conditions", `${term.when}`);
        let part = if inner == () { "Unknown Condition" } else { spell(inner, term.get("values") ?? #{}) };
        if text != "" { text += ` ${condition.joins_with} `; }
        text += if inner != () && is_join(inner) && inner.opens_with == "" { `(${part})` } else { part };
    }
    if condition.opens_with == "" { text } else { `${condition.opens_with}(${text})` }
}
