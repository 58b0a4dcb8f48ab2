// Adds a conditional rule after the fleet's others, and gives its priority. The first follows on from the standing rules.
window::check_new_rule(fleet, order);
if when == () || when == "none" { refuse("Please select a condition"); }
let priority = lists::highest(fleet, if fleet.conditional.is_empty { "standing" } else { "conditional" }) + 1;
fleet.conditional.push(#{ when: when, order: order, waypoint: waypoint, priority: priority });
priority
