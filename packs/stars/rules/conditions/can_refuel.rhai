// The fleet has room in its tanks, at its own starbase.
fleet.fuel < fleet.tank && planets::has_own_starbase(fleet)
