// Switches a component on, if R can pay for it.
components::start(ship, params.component)
