// Fills a tanker at the nearest harvester or colony that has a load to spare, and that no other fleet is collecting.
if !tankers::free(fleet) || stores::space(fleet, "fuel") < settings::smallest_fuel_load { return false; }
let race = fleet.race;
let depots = race.populations
    .filter(|colony| colonies::refuels(colony) && tankers::surplus(colony) >= settings::smallest_fuel_load)
    .filter(|colony| !orders::claimed(colony, "load_surplus_fuel", race));
let harvesters = tankers::harvesters(race).filter(|other| !orders::claimed(other, "refuel_from_stationary_tankers", race));
fuel::fetch(fleet, depots, "load_surplus_fuel", harvesters)
