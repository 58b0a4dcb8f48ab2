// The conditions that a rule can have, in display order.
let offered = all("conditions").filter(|condition| condition != "none");
window::sorted(offered, |condition| condition.display_order).map(|condition| condition.description)
