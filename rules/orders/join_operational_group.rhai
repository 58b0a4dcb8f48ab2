// Reinforces the nearest fleet that is short of this one's class, or else starts a new group.
let joined = groups::join(fleet, params.name_digits);
// A new group has replaced the standing rules, this one among them.
if !exists(rule) { end_scan(); }
joined
