// Adds a standing rule as before, with its own values for its order's params.
let priority = previous();
entry::set_order(lists::at(fleet, "standing", priority), values);
priority
