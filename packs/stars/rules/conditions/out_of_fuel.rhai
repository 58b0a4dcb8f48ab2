// The fleet has no fuel for its warp, and has further to go.
fleet.fuel == 0.0 && flight::fuel_per_light_year(fleet) > 0.0 && flight::distance_left(fleet) > 0.0
