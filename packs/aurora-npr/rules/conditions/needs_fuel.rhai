// The mission status `status` applies to any ship, and the fleet is not yet on its way to fuel.
readiness::any_ship(fleet, params.status) && !fuel::bound_for_fuel(fleet)
