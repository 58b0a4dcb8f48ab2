// The pool that the component restores is strictly below its Min, and the component could go on.
components::below_min(ship, params.component, ship) && components::can_start(ship, params.component)
