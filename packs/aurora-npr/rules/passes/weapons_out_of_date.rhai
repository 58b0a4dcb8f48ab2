// The NPR ships on which a component has been fitted, lost, damaged or repaired since their weapons were assigned.
ship.fleet.race.npr && (ship.components.len != ship.components_counted || ship.components.some(|part| part.duty != part.counted_as))
