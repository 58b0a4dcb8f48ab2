// Assigns a ship's weapons and ECCM afresh, and lists each with its fire control.
weapons::assign(ship);
ship.components.filter(|part| !part.is_control).map(|part| [label(part), part.duty, `${part.fire_control ?? "unassigned"}`])
