// Gives a waypoint its task, in place of any other.
let moves_cargo = !unload.is_empty || !load.is_empty;
if task == "transport" && !moves_cargo { refuse("A Transport task needs cargo to load or unload"); }
if task != "transport" && moves_cargo { refuse("Only a Transport task moves cargo"); }
if wait_for > 0 && (load.is_empty || amount != ()) { refuse("A fleet can wait only when it loads all there is"); }
if partner != () && number > 0 { refuse("Only waypoint 0 takes a partner: the others trade with their target"); }

let waypoint = if number == 0 { player::waypoint_zero(fleet) } else { player::waypoint(fleet, number) };
if number == 0 && task == "transport" { player::place(waypoint, player::partner(fleet, partner), fleet.x, fleet.y); }
waypoint.action = task;
waypoint.unload = unload;
waypoint.load = load;
waypoint.amount = amount;
waypoint.wait_for = wait_for;
waypoint.delivered.clear();
