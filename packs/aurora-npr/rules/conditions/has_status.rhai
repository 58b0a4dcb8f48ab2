// The mission status `status` applies to any ship, even if a worse one does too.
readiness::any_ship(fleet, params.status)
