// Takes a tanker's load to the nearest colony that needs fuel and can handle it.
if !tankers::free(fleet) || tankers::cargo(fleet) < settings::smallest_fuel_load { return false; }
let colony = fleet.race.populations.filter(|colony| tankers::in_need(colony)).nearest_anywhere(fleet);
colony != () && orders::send(fleet, "unload_fuel", colony)
