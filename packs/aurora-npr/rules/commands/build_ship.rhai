// As in `aurora`, but an NPR's freighter or colony ship is built for its shipping line.
if !colony.race.npr || lines::function_of(class) == "none" { return previous(); }
fleets::launch(lines::fleet_for(colony.race, class, name, colony.body), class, name)
