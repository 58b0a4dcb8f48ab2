// The fleet orbits a planet of its own race.
planets::is_own(fleet)
