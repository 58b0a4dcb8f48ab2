// An NPR's freighters and colony ships belong to its shipping line.

/// The civilian function that a class is built for, or "none".
fn function_of(class) {
    if class.military { return "none"; }
    if class.colonist_capacity > 0 { return "colony_ship"; }
    if class.cargo_capacity > 0 && class.salvage_rate == 0 { "freighter" } else { "none" }
}

/// A new fleet of the race's first line, which is founded if need be, for a ship of a class.
fn fleet_for(race, class, name, spot) {
    let fleet = fleets::place(race, name, spot);
    fleet.shipping_line = all("shipping_line").find(|line| line.race == race)
        ?? create("shipping_line", #{ race: race, name: `${race} Shipping` });
    fleet.civilian_function = function_of(class);
    civilians::assign_rules(fleet);
    fleet
}
