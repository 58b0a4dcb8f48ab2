// Enters a station, where nothing can reach the ship and its components are off.
combat::break_contact(ship);
ship.running.clear();
ship.docked_at = order.target;
ship.escaping = false;
ship.log("docked", `${ship} docks at ${order.target}`);
done()
