// Adds a conditional rule as before, with its own values for params, and the flags `resume` and `interrupts`.
let priority = previous();
let rule = lists::at(fleet, "conditional", priority);
entry::set_order(rule, values);
rule.when_params = entry::checked(fleet, when, when_values);
rule.looks_ahead = joins::is_join(when) && joins::looks_ahead(when, rule.when_params);
rule.resume = resume;
rule.interrupts = interrupts;
priority
