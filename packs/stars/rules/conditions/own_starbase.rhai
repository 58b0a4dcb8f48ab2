// The fleet is at a starbase of its own race.
planets::has_own_starbase(fleet)
