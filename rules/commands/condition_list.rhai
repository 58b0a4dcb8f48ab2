// The conditions that a rule can have, in display order.
let offered = all("conditions").filter(|condition| condition != "none").sorted_by(|condition| condition.display_order);
window::listed(offered.map(|condition| #{ show: condition.description, pick: condition }), picks)
