// Adds a waypoint at a target, or at a point, which snaps to any object nearby unless snapping is off. Gives its number.
if (x == ()) != (y == ()) || (target == ()) == (x == ()) { refuse("A waypoint needs either a target, or x and y"); }
if target != () && (target == fleet || !(target.kind in player::target_kinds())) { refuse(`${fleet} cannot fly to ${target}`); }
let waypoint = fleet.enqueue("move", (), #{ warp: warp, stargate: stargate });
player::place(waypoint, target ?? if snap { player::object_at(fleet, x, y) }, x, y);
player::ahead(fleet).len
