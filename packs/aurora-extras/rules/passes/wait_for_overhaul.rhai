// An order that would set off a rule that looks ahead waits for the next conditional pass.
if !order.held && !fleet.diverted && !fleet.ignore_conditional {
    for rule in fleet.conditional {
        if rule.order != () && rule.when != () && (rule.looks_ahead || rule.when.looks_ahead) && holds(fleet, rule.when, rule.when_params) {
            order.held = true;
            return wait(increment());
        }
    }
}
previous()
