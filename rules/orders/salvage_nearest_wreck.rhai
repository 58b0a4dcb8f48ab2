// Salvages the nearest wreck that no other fleet of the race is bound for.
let race = fleet.race;
let wreck = all("wreck").filter(|wreck| !orders::claimed(wreck, "salvage", race)).nearest_anywhere(fleet);
if wreck == () { return orders::no_destination(fleet, rule); }
orders::send(fleet, "salvage", wreck)
