// Sets where a station sends the units that it has repaired.
if !(get("actions", "return_to_repair") in station.design.serves) { refuse(`${station} has no rally point`); }
orders::mark(station, x, y);
