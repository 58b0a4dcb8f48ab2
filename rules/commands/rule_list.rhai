// A fleet's rules by priority, under a header for each list that has any.
let rows = [];
if !fleet.standing.is_empty { rows.push(["Standing Orders"]); }
for rule in fleet.standing { rows.push(window::columns(rule)); }
if !fleet.conditional.is_empty { rows += [[], ["Conditional Orders"]]; }
for rule in fleet.conditional {
    rows.push(window::columns(rule) + [rule.when?.label("description", rule.when_params) ?? "", if rule.waypoint { "WP" } else { "" }]);
}
rows
