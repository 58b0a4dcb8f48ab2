// A fleet's rules on one line, with four spaces after each.
let summary = orders::standing_summary(fleet);
if summary == "" { summary = "No Standing Orders    "; }
for rule in fleet.conditional.filter(|rule| rule.order != ()) {
    if rule.when != () { summary += `if ${window::summary(rule.when, rule.when_params)}, `; }
    summary += `${window::summary(rule.order, rule.params)}    `;
}
summary
