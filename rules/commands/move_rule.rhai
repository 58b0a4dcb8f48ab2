// Moves a rule one `step` along its list, and gives its new priority.
let rule = lists::at(fleet, list, priority);
if rule == () { refuse("Please select an order to move"); }
lists::shift(fleet, list, rule, params.step);
rule.priority
