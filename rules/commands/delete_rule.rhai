// Deletes one rule, and numbers the rest of its list from 1.
let rule = lists::at(fleet, list, priority);
if rule == () { refuse("Please select an order to delete"); }
delete(rule);
lists::renumber(fleet, list);
