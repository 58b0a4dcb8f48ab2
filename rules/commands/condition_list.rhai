// The conditions that a rule can have, in display order.
let offered = all("conditions").filter(|condition| condition != "none");
let sorted = window::sorted(offered, |condition| condition.display_order);
window::listed(sorted.map(|condition| #{ show: condition.description, pick: condition }), picks)
