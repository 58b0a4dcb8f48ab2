// The freighters and colony ships that are in an NPR's own fleets.
ship.fleet.npr_navy && lines::function_of(ship.class) != "none"
