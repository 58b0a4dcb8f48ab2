// A fleet's rules by priority, under a header for each list that has any.
let rows = [];
if !fleet.standing.is_empty { rows.push(["Standing Orders"]); }
for rule in fleet.standing { rows.push([rule.priority, window::description(rule.order)]); }
if !fleet.conditional.is_empty { rows += [[], ["Conditional Orders"]]; }
for rule in fleet.conditional {
    rows.push([rule.priority, window::description(rule.order), window::description(rule.when), if rule.waypoint { "WP" } else { "" }]);
}
rows
