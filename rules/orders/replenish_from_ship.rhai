// Refuels and resupplies from the nearest idle fleet with both a tanker and a supply ship.
let supplier = fuel::tankers(fleet).filter(|other| other.ships.some(|ship| ship.spare_msp > 0)).nearest_anywhere(fleet);
if !orders::send_or_report(fleet, rule, "refuel_from_stationary_tankers", supplier) { return false; }
fleet.enqueue("resupply_from_stationary_supply_ship", supplier);
true
