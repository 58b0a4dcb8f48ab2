// The fleet's race sees something hostile in the fleet's system.
systems::has_hostiles(fleet.race, fleet.system)
