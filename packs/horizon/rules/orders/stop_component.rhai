// Switches a component off.
components::stop(ship, params.component);
true
