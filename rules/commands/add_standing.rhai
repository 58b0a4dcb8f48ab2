// Adds a standing rule after the fleet's others, and gives its priority.
window::check_new_rule(fleet, order);
fleet.standing.push(#{ order: order }).priority
