// As before, but an order that would set off a rule that looks ahead first waits, once, for the next conditional pass.
for parked in fleet.parked { parked.held = false; }
if order.held || fleet.ignore_conditional { return previous(); }
for rule in fleet.conditional.filter(|rule| rule.order != () && rule.when != () && (rule.looks_ahead || rule.when.looks_ahead)) {
    if diversions::may_fire(fleet, rule) && holds(fleet, rule.when, rule.when_params) {
        order.held = true;
        return wait(increment());
    }
}
previous()
