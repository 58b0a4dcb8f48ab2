// A fleet's rules by priority, under a header for each list that has any.
let rows = [];
if !fleet.standing.is_empty { rows.push(#{ show: ["Standing Orders"] }); }
for rule in fleet.standing { rows.push(window::rule_row("standing", rule, [])); }
if !fleet.conditional.is_empty { rows += [#{ show: [] }, #{ show: ["Conditional Orders"] }]; }
for rule in fleet.conditional { rows.push(window::rule_row("conditional", rule, window::condition_cells(rule))); }
window::listed(rows, picks)
