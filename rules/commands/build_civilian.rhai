// Launches a shipping line's ship at a colony, in a fleet with the fixed rules of its function.
if line.race != colony.race { refuse(`${colony} is not a colony of ${line.race}`); }
let fleet = fleets::place(line.race, name, colony.body);
fleet.shipping_line = line;
fleet.civilian_function = function;
civilians::assign_rules(fleet);
fleets::launch(fleet, class, name)
