// Breaks off and makes for the nearest station, through gates if need be. Any Order waits.
let station = all("station").nearest_anywhere(ship);
if station != () && !ship.escaping { ship.log("escape", `${ship} escapes to ${station}`); }
ship.escaping = station != ();
if !ship.escaping { return false; }
combat::lose_target(ship);
supply::pause(ship);
helm::steer(ship, "dock", station, 0.0)
