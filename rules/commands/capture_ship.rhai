// Hands a ship to a fleet of another race. A player's fleet loses its standing rules by it.
if ship.fleet.race == fleet.race { refuse(`${ship} already belongs to ${fleet.race}`); }
if ship.fleet.system != fleet.system { refuse(`${ship} is not in the same system as ${fleet}`); }
fleets::transfer([ship], fleet);
all("ship")
    .filter(|other| other.assigned_mothership != () && other.assigned_mothership.fleet.race != other.fleet.race)
    .update("assigned_mothership", |other| ());
if !fleet.race.npr { fleet.standing.clear(); }
