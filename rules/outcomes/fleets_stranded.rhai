// An empty tank has stopped the fleet, and it has not moved since.
fleet.out_of_fuel
