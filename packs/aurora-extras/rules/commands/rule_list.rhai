// The rule list as before, with joins spelt out, and a further column for each of a rule's new flags.
let rows = previous();
let first = rows.len - fleet.conditional.len;
for (rule, index) in fleet.conditional {
    let row = rows[first + index];
    if rule.when != () { row[2] = joins::spell(rule.when, rule.when_params); }
    if rule.resume { row.push("Resume"); }
    if rule.interrupts { row.push("Interrupts"); }
    rows[first + index] = row;
}
rows
